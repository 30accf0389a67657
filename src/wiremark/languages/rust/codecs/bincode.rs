// /// wiremark
// wire_format = "bincode"
// fixed_schema = "its fields have no tags, so the bytes after that field are read out of step"
// threads = "shared"
// version = "2.0.1"
// unsafe_if_recursive = "it has no limit on depth, and overflows the stack"
// unmaintained = "its authors ended its development in December 2025"
// dependencies = ['bincode = "=$version"', 'bincode_derive = "=$version"']
// logical_types = true
// offers = ["stream", "reuse"]
// types.attributes = "#[derive(bincode::Encode, bincode::Decode)]"
// ///

use crate::{Result, Root};
use bincode::config::{Config, standard};
use std::io::{Read, Write};

/// Its manual asks for a limit on untrusted bytes. Without one it allocates any length they declare.
fn limited() -> impl Config {
    standard().with_limit::<{ 256 << 20 }>()
}

#[derive(Default)]
pub struct Adapter;

impl Adapter {
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> {
        Ok(bincode::encode_to_vec(root, standard())?)
    }
    pub fn decode(&mut self, data: &[u8]) -> Result<Root> {
        Ok(bincode::decode_from_slice(data, limited())?.0)
    }
    pub fn encode_stream(&mut self, root: &Root, out: &mut impl Write) -> Result<()> {
        bincode::encode_into_std_write(root, out, standard())?;
        Ok(())
    }
    pub fn decode_stream(&mut self, input: &mut impl Read) -> Result<Root> {
        Ok(bincode::decode_from_std_read(input, limited())?)
    }
    pub fn encode_reuse<'a>(&mut self, root: &Root, out: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        self.encode_stream(root, out)?;
        Ok(out)
    }
}

#[cfg(feature = "logical")]
mod packed {
    use crate::logical::{Kind, Logical};
    use bincode::de::{BorrowDecoder, Decoder};
    use bincode::enc::Encoder;
    use bincode::error::{DecodeError, EncodeError};
    use bincode::{BorrowDecode, Decode, Encode};

    impl<K: Kind<Packed: Encode>> Encode for Logical<K> {
        fn encode<E: Encoder>(&self, out: &mut E) -> Result<(), EncodeError> {
            self.pack().encode(out)
        }
    }

    impl<C, K: Kind<Packed: Decode<C>>> Decode<C> for Logical<K> {
        fn decode<D: Decoder<Context = C>>(input: &mut D) -> Result<Self, DecodeError> {
            let unpacked = Self::unpack(Decode::decode(input)?);
            unpacked.map_err(|error| DecodeError::OtherString(error.to_string()))
        }
    }

    impl<'de, C, K: Kind<Packed: Decode<C>>> BorrowDecode<'de, C> for Logical<K> {
        fn borrow_decode<D>(input: &mut D) -> Result<Self, DecodeError>
        where
            D: BorrowDecoder<'de, Context = C>,
        {
            Self::decode(input)
        }
    }
}
