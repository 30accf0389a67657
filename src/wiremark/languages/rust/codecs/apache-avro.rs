// /// wiremark
// wire_format = "avro"
// core = true
// usual = true
// version = "0.23.0"
// dependencies = [
//     'apache-avro = "=$version"',
//     'serde = { version = "=1.0.230", features = ["derive"] }',
//     'serde_json = { version = "=1.0.157", features = ["unbounded_depth"] }',
//     'serde_bytes = "=0.11.19"',
//     'bigdecimal = "=0.4.11"',
// ]
// offers = ["stream", "reuse"]
// idl = "avro"
// ///

use crate::{Result, Root, mapping};
use apache_avro::Schema;
use apache_avro::reader::datum::GenericDatumReader;
use apache_avro::writer::datum::GenericDatumWriter;
use std::fs;
use std::io::{Read, Write};

pub struct Adapter {
    schema: &'static Schema,
    writer: GenericDatumWriter<'static>,
    reader: GenericDatumReader<'static>,
    /// For bytes of another version of the schema.
    resolver: Option<GenericDatumReader<'static>>,
    buffer: Vec<u8>,
}

impl Default for Adapter {
    fn default() -> Self {
        // The default is 32, and an optional field counts twice.
        apache_avro::util::max_decode_recursion_depth(1024);
        #[cfg(not(feature = "scaffold"))]
        if let Ok(other) = fs::read_to_string("writer.avsc") {
            return Self::with_own_schema().unwrap().with_writer_schema(&other).unwrap();
        }
        Self::with_own_schema().expect("the schema is valid")
    }
}

/// A reader and a writer borrow their schema for as long as they live, so it is never freed.
fn parse(text: &str) -> Result<&'static Schema> {
    // `Schema::parse_str` stops at 128 levels of JSON, and a record takes three.
    let mut json = serde_json::Deserializer::from_str(text);
    json.disable_recursion_limit();
    let value = serde::Deserialize::deserialize(&mut json)?;
    Ok(Box::leak(Box::new(Schema::parse(value)?)))
}

impl Adapter {
    fn with_own_schema() -> Result<Self> {
        let schema = parse(mapping::SCHEMA)?;
        Ok(Adapter {
            schema,
            writer: GenericDatumWriter::builder(schema).build()?,
            reader: GenericDatumReader::builder(schema).build()?,
            resolver: None,
            buffer: Vec::new(),
        })
    }
    /// Has `decode` read what was written with another version of the schema, given as JSON.
    pub fn with_writer_schema(mut self, text: &str) -> Result<Self> {
        let resolver = GenericDatumReader::builder(parse(text)?).reader_schema(self.schema);
        self.resolver = Some(resolver.build()?);
        Ok(self)
    }
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> {
        self.buffer.clear();
        self.writer.write_ser(&mut self.buffer, root)?;
        Ok(self.buffer.clone())
    }
    pub fn decode(&mut self, mut data: &[u8]) -> Result<Root> {
        self.read(&mut data)
    }
    pub fn encode_stream(&mut self, root: &Root, out: &mut impl Write) -> Result<()> {
        Ok(self.writer.write_ser(out, root).map(drop)?)
    }
    pub fn decode_stream(&mut self, input: &mut impl Read) -> Result<Root> {
        self.read(input)
    }
    fn read(&mut self, input: &mut impl Read) -> Result<Root> {
        let Some(resolver) = &self.resolver else {
            return Ok(self.reader.read_deser(input)?);
        };
        // The library resolves two schemas only for its generic values, which is slower.
        let resolved = self.writer.write_value_to_vec(resolver.read_value(input)?)?;
        Ok(self.reader.read_deser(&mut &resolved[..])?)
    }
    pub fn encode_reuse<'a>(&mut self, root: &Root, out: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        self.encode_stream(root, out)?;
        Ok(out)
    }
}
