// /// wiremark
// extends = "serde-json"
// version = "0.5.12"
// dependencies = [
//     'sonic-rs = "=$version"',
//     'serde_json = { version = "=1.0.157", features = ["float_roundtrip"] }',
//     'serde = { version = "=1.0.230", features = ["derive"] }',
//     'chrono = { version = "=0.4.46", default-features = false, features = ["serde"] }',
//     'base64 = "=0.23.1"',
// ]
// logical_types = true
// # It chooses its vector instructions when it is compiled.
// build_environment.RUSTFLAGS = "-Ctarget-cpu=native"
// note = "it is compiled for this processor alone, as its manual asks"
// ///

pub use crate::base::Base64;
use crate::{Last, Result, Root};
use sonic_rs::writer::BufferedWriter;
use std::io::{Read, Write};

#[derive(Default)]
pub struct Adapter {
    buffer: Vec<u8>,
}

impl Adapter {
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> {
        self.buffer.clear();
        sonic_rs::to_writer(&mut self.buffer, root)?;
        Ok(self.buffer.clone())
    }
    pub fn decode(&mut self, data: &[u8]) -> Result<Root> {
        Ok(sonic_rs::from_slice(data)?)
    }
    pub fn peek(&mut self, data: &[u8]) -> Result<Last> {
        Ok(Last::new(match sonic_rs::get(data, [Last::KEY]) {
            Err(error) if error.is_not_found() => sonic_rs::from_str("null")?,
            found => sonic_rs::from_str(found?.as_raw_str())?,
        }))
    }
    pub fn encode_stream(&mut self, root: &Root, out: &mut impl Write) -> Result<()> {
        Ok(sonic_rs::to_writer(BufferedWriter::new(out), root)?)
    }
    pub fn decode_stream(&mut self, input: &mut impl Read) -> Result<Root> {
        Ok(sonic_rs::from_reader(input)?)
    }
    pub fn encode_reuse<'a>(&mut self, root: &Root, out: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        sonic_rs::to_writer(&mut *out, root)?;
        Ok(out)
    }
}

/// A decimal as a JSON number.
#[cfg(feature = "logical")]
pub mod number {
    use crate::logical::{Kind, Logical};
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
    use sonic_rs::RawNumber;

    pub fn write<S: Serializer>(digits: &str, out: S) -> Result<S::Ok, S::Error> {
        sonic_rs::from_str::<RawNumber>(digits).map_err(ser::Error::custom)?.serialize(out)
    }
    pub fn read<'de, K: Kind, D: Deserializer<'de>>(input: D) -> Result<Logical<K>, D::Error> {
        Logical::parse(RawNumber::deserialize(input)?.as_str()).map_err(de::Error::custom)
    }
}
