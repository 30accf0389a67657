// /// wiremark
// extends = "rmp-serde"
// wire_format = "cbor"
// threads = "per-thread"
// version = "0.2.2"
// dependencies = [
//     'ciborium = "=$version"',
//     'ciborium-ll = "=$version"',
//     'ciborium-io = "=$version"',
//     'serde = { version = "=1.0.230", features = ["derive"] }',
//     'chrono = { version = "=0.4.46", default-features = false, features = ["serde"] }',
//     'serde_bytes = "=0.11.19"',
// ]
// ///

use crate::{Last, Result, Root};
use ciborium::de::from_reader_with_buffer;
use std::io::{Read, Write};

/// The larger scratch space that its manual advises for speed.
pub struct Adapter(Vec<u8>);

impl Default for Adapter {
    fn default() -> Self {
        Adapter(vec![0; 64 << 10])
    }
}

impl Adapter {
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> {
        let mut out = Vec::new();
        self.encode_stream(root, &mut out)?;
        Ok(out)
    }
    pub fn decode(&mut self, mut data: &[u8]) -> Result<Root> {
        self.decode_stream(&mut data)
    }
    pub fn peek(&mut self, data: &[u8]) -> Result<Last> {
        Ok(from_reader_with_buffer(data, &mut self.0)?)
    }
    pub fn encode_stream(&mut self, root: &Root, out: &mut impl Write) -> Result<()> {
        Ok(ciborium::into_writer(root, out)?)
    }
    pub fn decode_stream(&mut self, input: &mut impl Read) -> Result<Root> {
        Ok(from_reader_with_buffer(input, &mut self.0)?)
    }
    pub fn encode_reuse<'a>(&mut self, root: &Root, out: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        self.encode_stream(root, out)?;
        Ok(out)
    }
}
