// /// wiremark
// wire_format = "bincode-fixint"
// fixed_schema = "its fields have no tags, so the bytes after that field are read out of step"
// threads = "shared"
// version = "0.6.3"
// unsafe_if_recursive = "it has no limit on depth, and overflows the stack"
// dependencies = ['wincode = { version = "=$version", features = ["derive"] }']
// logical_types = true
// offers = ["stream", "reuse"]
// note = "its integers have fixed widths, as in bincode 1"
// types.attributes = "#[derive(wincode::SchemaWrite, wincode::SchemaRead)]"
// ///

use crate::codec::CONFIG as CHOSEN;
use crate::{Result, Root};
use std::io::{Read, Write};
use wincode::config::{self, Configuration};
use wincode::io::{std_read::ReadAdapter, std_write::WriteAdapter};

/// The most bytes in a string or a list. The default is only 4 MiB.
pub const LIMIT: usize = 256 << 20;
pub const CONFIG: Configuration<true, LIMIT> = Configuration::new();

#[derive(Default)]
pub struct Adapter;

impl Adapter {
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> {
        Ok(config::serialize(root, CHOSEN)?)
    }
    pub fn decode(&mut self, data: &[u8]) -> Result<Root> {
        Ok(config::deserialize(data, CHOSEN)?)
    }
    pub fn encode_stream(&mut self, root: &Root, out: &mut impl Write) -> Result<()> {
        Ok(config::serialize_into(WriteAdapter::new(out), root, CHOSEN)?)
    }
    pub fn decode_stream(&mut self, input: &mut impl Read) -> Result<Root> {
        Ok(config::deserialize_from(ReadAdapter::new(input), CHOSEN)?)
    }
    pub fn encode_reuse<'a>(&mut self, root: &Root, out: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        config::serialize_into(&mut *out, root, CHOSEN)?;
        Ok(out)
    }
}

#[cfg(feature = "logical")]
mod packed {
    use crate::logical::{Kind, Logical};
    use std::mem::MaybeUninit;
    use wincode::config::Config;
    use wincode::io::{Reader, Writer};
    use wincode::{ReadError, ReadResult, SchemaRead, SchemaWrite, TypeMeta, WriteResult};

    // SAFETY: it has the size of its packed form on the wire, and is never copied as raw bytes.
    unsafe impl<C: Config, K: Kind> SchemaWrite<C> for Logical<K>
    where
        K::Packed: SchemaWrite<C, Src = K::Packed>,
    {
        type Src = Self;
        const TYPE_META: TypeMeta = K::Packed::TYPE_META.keep_zero_copy(false);

        fn size_of(value: &Self) -> WriteResult<usize> {
            K::Packed::size_of(&value.pack())
        }
        fn write(out: impl Writer, value: &Self) -> WriteResult<()> {
            K::Packed::write(out, &value.pack())
        }
    }

    // SAFETY: as above, and `read` fills `place` unless it fails.
    unsafe impl<'de, C: Config, K: Kind> SchemaRead<'de, C> for Logical<K>
    where
        K::Packed: SchemaRead<'de, C, Dst = K::Packed>,
    {
        type Dst = Self;
        const TYPE_META: TypeMeta = K::Packed::TYPE_META.keep_zero_copy(false);

        fn read(input: impl Reader<'de>, place: &mut MaybeUninit<Self>) -> ReadResult<()> {
            let unpacked = Self::unpack(K::Packed::get(input)?);
            place.write(unpacked.map_err(|_| ReadError::Custom("a value is out of range"))?);
            Ok(())
        }
    }
}
