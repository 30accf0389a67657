// /// wiremark
// wire_format = "postcard"
// version = "1.2.0"
// dependencies = [
//     # Your library goes here, from the registry. `--codec ID@VERSION` replaces $version.
//     'postcard = { version = "=$version", default-features = false, features = ["use-std"] }',
//     # Or from a checkout, by a path from this file:
//     # 'my-lib = { path = "../my-lib" }',
//     'serde = { version = "=1.0.230", features = ["derive"] }',
//     'serde_bytes = "=0.11.19"',
// ]
// # What your library needs of the generated types.
// types.attributes = "#[derive(serde::Serialize, serde::Deserialize)]"
// types.bytes = "serde_bytes::ByteBuf"
// types.unknown_symbol = "#[serde(other)]"
// # Without this, uuids, dates, decimals and inferred timestamps and enums are strings.
// logical_types = true
// # For a format that writes keys, add these:
// # keys = {}
// # types.key = "#[serde(rename = $key)]"
// ///

use crate::{Result, Root};

// Uuids, dates, decimals and timestamps as integers. For text, implement serde's traits yourself.
#[cfg(feature = "logical")]
serde_as_packed!();

// `wiremark schema SAMPLE --as rust` prints Root. Set-up goes in `Default`, untimed.
#[derive(Default)]
pub struct Adapter;

impl Adapter {
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> {
        Ok(postcard::to_stdvec(root)?) // Call your library here,
    }

    pub fn decode(&mut self, data: &[u8]) -> Result<Root> {
        Ok(postcard::from_bytes(data)?) // and here.
    }
}
