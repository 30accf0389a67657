// /// wiremark
// wire_format = "flatbuffers"
// version = "25.2.10"
// dependencies = ['flatbuffers = "=$version"']
// offers = ["own", "peek", "reuse"]
// note = "it verifies the whole record, even to peek"
// idl = "fbs"
// generate = [["flatc", "--rust", "--gen-object-api", "schema.fbs"]]
// ///

use crate::{Last, Result, Root, fb, mapping};
use flatbuffers::{FlatBufferBuilder, VerifierOptions};

#[derive(Default)]
pub struct Adapter {
    builder: FlatBufferBuilder<'static>,
}

impl Adapter {
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> {
        Ok(self.build(root).to_vec())
    }
    pub fn decode(&mut self, data: &[u8]) -> Result<Root> {
        Ok(mapping::read(verified(data)?))
    }
    pub fn encode_own(&mut self, own: &fb::RootT) -> Result<Vec<u8>> {
        self.builder.reset();
        let table = own.pack(&mut self.builder);
        self.builder.finish(table, None);
        Ok(self.builder.finished_data().to_vec())
    }
    pub fn decode_own(&mut self, data: &[u8]) -> Result<fb::RootT> {
        Ok(verified(data)?.unpack())
    }
    pub fn peek(&mut self, data: &[u8]) -> Result<Last> {
        Ok(mapping::read_last(verified(data)?))
    }
    // The builder writes backwards into a buffer of its own, so the caller's goes unused.
    pub fn encode_reuse(&mut self, root: &Root, _: &mut Vec<u8>) -> Result<&[u8]> {
        Ok(self.build(root))
    }
    fn build(&mut self, root: &Root) -> &[u8] {
        self.builder.reset();
        let table = mapping::write(&mut self.builder, root);
        self.builder.finish(table, None);
        self.builder.finished_data()
    }
}

fn verified(data: &[u8]) -> Result<fb::Root<'_>> {
    let options = VerifierOptions {
        // The defaults refuse more than 64 levels or a million tables,
        max_depth: 1024,
        max_tables: data.len(),
        // and let a few offsets to one string stand for 2 GiB.
        max_apparent_size: (256 << 20) + 4 * data.len(),
        ..Default::default()
    };
    Ok(flatbuffers::root_with_opts::<fb::Root>(&options, data)?)
}
