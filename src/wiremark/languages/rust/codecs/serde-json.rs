// /// wiremark
// wire_format = "json"
// core = true
// usual = true
// version = "1.0.157"
// dependencies = [
//     # Without this feature, a double may come back wrong in its last bit.
//     'serde_json = { version = "=$version", features = ["float_roundtrip"] }',
//     'serde = { version = "=1.0.230", features = ["derive"] }',
//     'chrono = { version = "=0.4.46", default-features = false, features = ["serde"] }',
//     'base64 = "=0.23.1"',
// ]
// logical_types = true
// offers = ["peek", "stream", "reuse"]
// keys.bare = ["root", "mixed"]
//
// [types]
// attributes = "#[derive(serde::Serialize, serde::Deserialize)]"
// key = "#[serde(rename = $key)]"
// omitted_field = '#[serde(skip_serializing_if = "Option::is_none")]'
// unknown_symbol = "#[serde(other)]"
// bare_root = "#[serde(transparent)]"
// bare_mixed = "#[serde(untagged)]"
// timestamp = "chrono::DateTime<chrono::Utc>"
// from_micros = "chrono::DateTime::from_timestamp_micros(micros).unwrap()"
// to_micros = "time.timestamp_micros()"
// bytes = "crate::codec::Base64" # A Vec<u8> would be a list of numbers.
// features = ["serde_json/raw_value"]
// ///

use crate::{Last, Result, Root};
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::io::{Read, Write};
use std::{fmt, result};

#[derive(Default)]
pub struct Adapter {
    buffer: Vec<u8>,
}

impl Adapter {
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> {
        self.buffer.clear();
        serde_json::to_writer(&mut self.buffer, root)?;
        Ok(self.buffer.clone())
    }
    // One check of the whole text for UTF-8 is faster than `from_slice`'s check of each string.
    pub fn decode(&mut self, data: &[u8]) -> Result<Root> {
        Ok(serde_json::from_str(str::from_utf8(data)?)?)
    }
    pub fn peek(&mut self, data: &[u8]) -> Result<Last> {
        Ok(serde_json::from_str(str::from_utf8(data)?)?)
    }
    pub fn encode_stream(&mut self, root: &Root, out: &mut impl Write) -> Result<()> {
        Ok(serde_json::to_writer(out, root)?)
    }
    pub fn decode_stream(&mut self, input: &mut impl Read) -> Result<Root> {
        Ok(serde_json::from_reader(input)?)
    }
    pub fn encode_reuse<'a>(&mut self, root: &Root, out: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        self.encode_stream(root, out)?;
        Ok(out)
    }
}

/// Bytes, which JSON has as base64 text.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Base64(pub Vec<u8>);

impl From<Vec<u8>> for Base64 {
    fn from(bytes: Vec<u8>) -> Self {
        Base64(bytes)
    }
}

impl AsRef<[u8]> for Base64 {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Serialize for Base64 {
    fn serialize<S: Serializer>(&self, out: S) -> result::Result<S::Ok, S::Error> {
        use base64::Engine;
        out.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Base64 {
    fn deserialize<D: Deserializer<'de>>(input: D) -> result::Result<Self, D::Error> {
        input.deserialize_str(Base64Visitor)
    }
}

struct Base64Visitor;

impl de::Visitor<'_> for Base64Visitor {
    type Value = Base64;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("base64 text")
    }
    fn visit_str<E: de::Error>(self, text: &str) -> result::Result<Base64, E> {
        use base64::Engine;
        BASE64_STANDARD.decode(text).map(Base64).map_err(E::custom)
    }
}

/// A decimal as a JSON number. The feature `arbitrary_precision` would change every other number too.
#[cfg(feature = "logical")]
pub mod number {
    use crate::logical::{Kind, Logical};
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
    use serde_json::value::RawValue;

    pub fn write<S: Serializer>(digits: &str, out: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<&RawValue>(digits).map_err(ser::Error::custom)?.serialize(out)
    }
    pub fn read<'de, K: Kind, D: Deserializer<'de>>(input: D) -> Result<Logical<K>, D::Error> {
        // A stream has no text to lend.
        let raw = Box::<RawValue>::deserialize(input)?;
        Logical::parse(raw.get().trim_matches('"')).map_err(de::Error::custom)
    }
}

/// How JSON spells each logical type.
#[cfg(feature = "logical")]
pub mod text {
    use crate::codec::number;
    use crate::logical::*;
    use serde::de::{Error, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use std::fmt;
    use std::marker::PhantomData;

    impl Serialize for Logical<Uuid> {
        fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
            self.with_text(|text| out.serialize_str(text))
        }
    }

    impl<'de> Deserialize<'de> for Logical<Uuid> {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            input.deserialize_str(TextVisitor(PhantomData))
        }
    }

    impl Serialize for Logical<Date> {
        fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
            self.0.serialize(out)
        }
    }

    impl<'de> Deserialize<'de> for Logical<Date> {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            Deserialize::deserialize(input).map(Logical)
        }
    }

    fn is_chronos_own<F: TimeFormat>() -> bool {
        (F::STEP, F::SEPARATOR, F::ZONE) == (3, "T", "Z")
    }

    impl<F: TimeFormat> Serialize for Logical<Time<F>> {
        fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
            if is_chronos_own::<F>() {
                return self.0.serialize(out);
            }
            self.with_text(|text| out.serialize_str(text))
        }
    }

    impl<'de, F: TimeFormat> Deserialize<'de> for Logical<Time<F>> {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            if is_chronos_own::<F>() {
                return Deserialize::deserialize(input).map(Logical);
            }
            input.deserialize_str(TextVisitor(PhantomData))
        }
    }

    impl<C: Scale, const IS_NUMBER: bool> Serialize for Logical<Decimal<C, IS_NUMBER>> {
        fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
            self.with_text(|digits| {
                if IS_NUMBER { number::write(digits, out) } else { out.serialize_str(digits) }
            })
        }
    }

    impl<'de, C: Scale, const IS_NUMBER: bool> Deserialize<'de> for Logical<Decimal<C, IS_NUMBER>> {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            // What serde has buffered of a number is an f64 or an integer, and not its text.
            if IS_NUMBER && !DECIMAL_IN_MIXED {
                return number::read(input);
            }
            read_any(input)
        }
    }

    /// Takes a string, or a number that has been parsed.
    pub fn read_any<'de, K: Kind, D: Deserializer<'de>>(input: D) -> Result<Logical<K>, D::Error> {
        input.deserialize_any(TextVisitor(PhantomData))
    }

    struct TextVisitor<K>(PhantomData<K>);

    impl<K: Kind> Visitor<'_> for TextVisitor<K> {
        type Value = Logical<K>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("a uuid, a decimal or a timestamp")
        }
        fn visit_str<E: Error>(self, text: &str) -> Result<Logical<K>, E> {
            Logical::parse(text).map_err(E::custom)
        }
        fn visit_i64<E: Error>(self, value: i64) -> Result<Logical<K>, E> {
            self.visit_str(&value.to_string())
        }
        fn visit_u64<E: Error>(self, value: u64) -> Result<Logical<K>, E> {
            self.visit_str(&value.to_string())
        }
        fn visit_f64<E: Error>(self, value: f64) -> Result<Logical<K>, E> {
            self.visit_str(&value.to_string())
        }
    }
}
