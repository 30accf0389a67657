// /// wiremark
// wire_format = "borsh"
// fixed_schema = "its fields have no tags, so the bytes after that field are read out of step"
// version = "1.9.0"
// unsafe_if_recursive = "it has no limit on depth, and overflows the stack"
// dependencies = ['borsh = { version = "=$version", features = ["derive"] }']
// logical_types = true
// offers = ["stream", "reuse"]
// note = "its bytes are canonical, so it sorts each map's keys and refuses a NaN"
// # It reads a Box only of a type that is Clone, though it clones nothing.
// types.attributes = "#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]"
// ///

use crate::{Result, Root};
use std::io::{Read, Write};

#[derive(Default)]
pub struct Adapter {
    buffer: Vec<u8>,
}

impl Adapter {
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> {
        self.buffer.clear();
        borsh::to_writer(&mut self.buffer, root)?;
        Ok(self.buffer.clone())
    }
    pub fn decode(&mut self, data: &[u8]) -> Result<Root> {
        Ok(borsh::from_slice(data)?)
    }
    pub fn encode_stream(&mut self, root: &Root, out: &mut impl Write) -> Result<()> {
        Ok(borsh::to_writer(out, root)?)
    }
    pub fn decode_stream(&mut self, input: &mut impl Read) -> Result<Root> {
        Ok(borsh::from_reader(input)?)
    }
    pub fn encode_reuse<'a>(&mut self, root: &Root, out: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        self.encode_stream(root, out)?;
        Ok(out)
    }
}

#[cfg(feature = "logical")]
mod packed {
    use crate::logical::{Kind, Logical};
    use borsh::{BorshDeserialize, BorshSerialize};
    use std::io::{Error, ErrorKind, Read, Result, Write};

    impl<K: Kind<Packed: BorshSerialize>> BorshSerialize for Logical<K> {
        fn serialize<W: Write>(&self, out: &mut W) -> Result<()> {
            self.pack().serialize(out)
        }
    }

    impl<K: Kind<Packed: BorshDeserialize>> BorshDeserialize for Logical<K> {
        fn deserialize_reader<R: Read>(input: &mut R) -> Result<Self> {
            let unpacked = Self::unpack(K::Packed::deserialize_reader(input)?);
            unpacked.map_err(|error| Error::new(ErrorKind::InvalidData, error))
        }
    }
}
