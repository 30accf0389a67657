// /// wiremark
// wire_format = "msgpack"
// core = true
// usual = true
// version = "1.3.1"
// dependencies = [
//     'rmp-serde = "=$version"',
//     'serde = { version = "=1.0.230", features = ["derive"] }',
//     'chrono = { version = "=0.4.46", default-features = false, features = ["serde"] }',
//     'serde_bytes = "=0.11.19"',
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
// bytes = "serde_bytes::ByteBuf" # A Vec<u8> would be a list of numbers.
// ///

use crate::{Last, Result, Root};
use std::io::{Read, Write};

#[derive(Default)]
pub struct Adapter {
    buffer: Vec<u8>,
}

impl Adapter {
    // By default a struct is a list without keys, unlike other languages' MessagePack.
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> {
        self.buffer.clear();
        rmp_serde::encode::write_named(&mut self.buffer, root)?;
        Ok(self.buffer.clone())
    }
    pub fn decode(&mut self, data: &[u8]) -> Result<Root> {
        Ok(rmp_serde::from_slice(data)?)
    }
    pub fn peek(&mut self, data: &[u8]) -> Result<Last> {
        Ok(rmp_serde::from_slice(data)?)
    }
    pub fn encode_stream(&mut self, root: &Root, out: &mut impl Write) -> Result<()> {
        Ok(rmp_serde::encode::write_named(out, root)?)
    }
    pub fn decode_stream(&mut self, input: &mut impl Read) -> Result<Root> {
        Ok(rmp_serde::from_read(input)?)
    }
    pub fn encode_reuse<'a>(&mut self, root: &Root, out: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        self.encode_stream(root, out)?;
        Ok(out)
    }
}

/// What other languages write: a uuid's 16 bytes, extension -1, and text for the rest.
#[cfg(feature = "logical")]
mod native {
    use crate::logical::*;
    use chrono::{DateTime, Utc};
    use serde::de::{Error, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use serde_bytes::{ByteArray, Bytes};
    use std::fmt;

    const TIMESTAMP: i8 = -1;
    /// Those of the seconds, in the extension's form of 8 bytes.
    const SECOND_BITS: u32 = 34;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "_ExtStruct")]
    struct Extension<T>((i8, T));

    impl Serialize for Logical<Uuid> {
        fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
            out.serialize_bytes(&self.pack())
        }
    }

    impl<'de> Deserialize<'de> for Logical<Uuid> {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            Self::unpack(ByteArray::deserialize(input)?.into_array()).map_err(Error::custom)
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

    impl<C: Scale, const IS_NUMBER: bool> Serialize for Logical<Decimal<C, IS_NUMBER>> {
        fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
            self.with_text(|digits| out.serialize_str(digits))
        }
    }

    impl<'de, C: Scale, const IS_NUMBER: bool> Deserialize<'de> for Logical<Decimal<C, IS_NUMBER>> {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            input.deserialize_str(DigitsVisitor).map(Logical)
        }
    }

    impl<F: TimeFormat> Serialize for Logical<Time<F>> {
        fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
            let (seconds, nanos) = (self.0.timestamp(), self.0.timestamp_subsec_nanos());
            let write = |bytes: &[u8]| Extension((TIMESTAMP, Bytes::new(bytes))).serialize(out);
            if seconds >> SECOND_BITS != 0 {
                let both = u128::from(nanos) << 64 | u128::from(seconds as u64);
                return write(&both.to_be_bytes()[4..]);
            }
            let both = u64::from(nanos) << SECOND_BITS | seconds as u64;
            write(&both.to_be_bytes()[if both >> 32 == 0 { 4 } else { 0 }..])
        }
    }

    impl<'de, F: TimeFormat> Deserialize<'de> for Logical<Time<F>> {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            match Extension::deserialize(input)? {
                Extension((TIMESTAMP, Payload(Some(time)))) => Ok(Logical(time)),
                _ => Err(Error::custom(Invalid)),
            }
        }
    }

    /// An extension's bytes, read as a timestamp.
    struct Payload(Option<DateTime<Utc>>);

    impl<'de> Deserialize<'de> for Payload {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            input.deserialize_bytes(PayloadVisitor).map(Payload)
        }
    }

    struct PayloadVisitor;

    impl Visitor<'_> for PayloadVisitor {
        type Value = Option<DateTime<Utc>>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("a timestamp's bytes")
        }
        fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Self::Value, E> {
            let bits = match bytes.len() {
                4 | 8 => SECOND_BITS,
                12 => 64,
                _ => return Ok(None),
            };
            let both = bytes.iter().fold(0, |high, &byte| high << 8 | u128::from(byte));
            Ok(DateTime::from_timestamp((both % (1 << bits)) as i64, (both >> bits) as u32))
        }
    }

    struct DigitsVisitor;

    impl Visitor<'_> for DigitsVisitor {
        type Value = rust_decimal::Decimal;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("a decimal's digits")
        }
        fn visit_str<E: Error>(self, digits: &str) -> Result<Self::Value, E> {
            Decimal::<Varying, false>::parse(digits).ok_or_else(|| E::custom(Invalid))
        }
    }
}
