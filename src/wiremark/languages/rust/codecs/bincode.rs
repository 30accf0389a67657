// /// wiremark
// wire_format = "bincode"
// threads = "shared"
// core = true
// version = "2.0.1"
// unmaintained = "its authors ended its development in December 2025"
// dependencies = ['bincode = "=$version"', 'bincode_derive = "=$version"']
// offers = ["stream", "reuse"]
// types.attributes = "#[derive(bincode::Encode, bincode::Decode)]"
// ///

use crate::{Result, Root};
use bincode::config::standard;
use std::io::{Read, Write};

#[derive(Default)]
pub struct Adapter;

impl Adapter {
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> {
        Ok(bincode::encode_to_vec(root, standard())?)
    }
    pub fn decode(&mut self, data: &[u8]) -> Result<Root> {
        Ok(bincode::decode_from_slice(data, standard())?.0)
    }
    pub fn encode_stream(&mut self, root: &Root, out: &mut impl Write) -> Result<()> {
        bincode::encode_into_std_write(root, out, standard())?;
        Ok(())
    }
    pub fn decode_stream(&mut self, input: &mut impl Read) -> Result<Root> {
        Ok(bincode::decode_from_std_read(input, standard())?)
    }
    pub fn encode_reuse<'a>(&mut self, root: &Root, out: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        self.encode_stream(root, out)?;
        Ok(out)
    }
}
