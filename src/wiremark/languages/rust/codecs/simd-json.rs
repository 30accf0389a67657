// /// wiremark
// extends = "serde-json"
// version = "0.19.0"
// dependencies = [
//     'simd-json = "=$version"',
//     'serde_json = { version = "=1.0.157", features = ["float_roundtrip"] }',
//     'serde = { version = "=1.0.230", features = ["derive"] }',
//     'chrono = { version = "=0.4.46", default-features = false, features = ["serde"] }',
//     'base64 = "=0.23.1"',
// ]
// logical_types = true
// ///

pub use crate::base::Base64;
use crate::{Last, Result, Root};
use serde::de::DeserializeOwned;
use simd_json::serde::{from_reader_with_buffers, from_slice_with_buffers};
use std::io::{Read, Write};

#[derive(Default)]
pub struct Adapter {
    written: Vec<u8>,
    copy: Vec<u8>,
    buffers: simd_json::Buffers,
}

impl Adapter {
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> {
        self.written.clear();
        simd_json::to_writer(&mut self.written, root)?;
        Ok(self.written.clone())
    }
    pub fn decode(&mut self, data: &[u8]) -> Result<Root> {
        self.read(data)
    }
    fn read<T: DeserializeOwned>(&mut self, data: &[u8]) -> Result<T> {
        // The parser overwrites its input, which has to serve again.
        data.clone_into(&mut self.copy);
        Ok(from_slice_with_buffers(&mut self.copy, &mut self.buffers)?)
    }
    pub fn peek(&mut self, data: &[u8]) -> Result<Last> {
        self.read(data)
    }
    pub fn encode_stream(&mut self, root: &Root, out: &mut impl Write) -> Result<()> {
        Ok(simd_json::to_writer(out, root)?)
    }
    pub fn decode_stream(&mut self, input: &mut impl Read) -> Result<Root> {
        Ok(from_reader_with_buffers(input, &mut self.buffers)?)
    }
    pub fn encode_reuse<'a>(&mut self, root: &Root, out: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        self.encode_stream(root, out)?;
        Ok(out)
    }
}

/// It has no number that keeps its digits, so a decimal is always a string.
#[cfg(feature = "logical")]
pub mod number {
    pub use crate::base::text::read_any as read;

    pub fn write<S: serde::Serializer>(digits: &str, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(digits)
    }
}
