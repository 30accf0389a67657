// /// wiremark
// wire_format = "postcard"
// fixed_schema = "its fields have no tags, so the bytes after that field are read out of step"
// core = true
// version = "1.2.0"
// unsafe_if_recursive = "it has no limit on depth, and overflows the stack"
// dependencies = [
//     'postcard = { version = "=$version", default-features = false, features = ["use-std"] }',
//     'serde = { version = "=1.0.230", features = ["derive"] }',
//     'serde_bytes = "=0.11.19"',
// ]
// logical_types = true
// offers = ["stream", "reuse"]
// types.attributes = "#[derive(serde::Serialize, serde::Deserialize)]"
// types.unknown_symbol = "#[serde(other)]"
// types.bytes = "serde_bytes::ByteBuf" # A Vec<u8> would be copied a byte at a time.
// ///

use crate::{Result, Root};
use std::io::{Read, Write};

#[derive(Default)]
pub struct Adapter {
    scratch: Option<Vec<u8>>,
}

impl Adapter {
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> {
        Ok(postcard::to_slice(root, self.scratch())?.to_vec())
    }
    pub fn decode(&mut self, data: &[u8]) -> Result<Root> {
        Ok(postcard::from_bytes(data)?)
    }
    pub fn encode_stream(&mut self, root: &Root, out: &mut impl Write) -> Result<()> {
        Ok(postcard::to_io(root, out).map(drop)?)
    }
    pub fn decode_stream(&mut self, input: &mut impl Read) -> Result<Root> {
        Ok(postcard::from_io((input, self.scratch()))?.0)
    }
    pub fn encode_reuse(&mut self, root: &Root, _: &mut Vec<u8>) -> Result<&[u8]> {
        Ok(postcard::to_slice(root, self.scratch())?)
    }
    fn scratch(&mut self) -> &mut [u8] {
        // It cannot grow, and unused pages take no memory.
        self.scratch.get_or_insert_with(|| vec![0; 256 << 20])
    }
}

// The types' own serde support would write a date, a decimal and a timestamp as text.
#[cfg(feature = "logical")]
serde_as_packed!();
