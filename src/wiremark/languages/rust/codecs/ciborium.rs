// /// wiremark
// extends = "rmp-serde"
// wire_format = "cbor"
// version = "0.2.2"
// dependencies = [
//     'ciborium = "=$version"',
//     'ciborium-ll = "=$version"',
//     'ciborium-io = "=$version"',
//     'serde = { version = "=1.0.230", features = ["derive"] }',
//     'chrono = { version = "=0.4.46", default-features = false, features = ["serde"] }',
//     'serde_bytes = "=0.11.19"',
// ]
// logical_types = true
// ///

use crate::{Last, Result, Root};
use ciborium::de::from_reader_with_buffer;
use std::io::{Read, Write};

pub struct Adapter {
    written: Vec<u8>,
    /// For reading, and larger than its default, as its manual advises for speed.
    scratch: Vec<u8>,
}

impl Default for Adapter {
    fn default() -> Self {
        Adapter { written: Vec::new(), scratch: vec![0; 64 << 10] }
    }
}

impl Adapter {
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> {
        self.written.clear();
        ciborium::into_writer(root, &mut self.written)?;
        Ok(self.written.clone())
    }
    pub fn decode(&mut self, mut data: &[u8]) -> Result<Root> {
        self.read(&mut data)
    }
    pub fn peek(&mut self, data: &[u8]) -> Result<Last> {
        Ok(from_reader_with_buffer(data, &mut self.scratch)?)
    }
    pub fn encode_stream(&mut self, root: &Root, out: &mut impl Write) -> Result<()> {
        Ok(ciborium::into_writer(root, out)?)
    }
    pub fn decode_stream(&mut self, input: &mut impl Read) -> Result<Root> {
        self.read(input)
    }
    pub fn encode_reuse<'a>(&mut self, root: &Root, out: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        self.encode_stream(root, out)?;
        Ok(out)
    }
    fn read(&mut self, input: &mut impl Read) -> Result<Root> {
        Ok(from_reader_with_buffer(input, &mut self.scratch)?)
    }
}

/// CBOR's tags, which ciborium skips as it reads. Serde cannot buffer a tag, so a kind that is in an
/// untagged enum has none.
#[cfg(feature = "logical")]
mod tags {
    use crate::logical::*;
    use ciborium::tag::Required;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use serde_bytes::ByteArray;

    const TIME_TEXT: u64 = 0;
    const DECIMAL_FRACTION: u64 = 4;
    const UUID: u64 = 37;
    const DATE_TEXT: u64 = 1004;

    fn write<const TAG: u64, S: Serializer>(
        value: impl Serialize,
        is_untagged: bool,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        if is_untagged { value.serialize(out) } else { Required::<_, TAG>(value).serialize(out) }
    }

    impl Serialize for Logical<Uuid> {
        fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
            write::<UUID, S>(ByteArray::new(self.pack()), UUID_IN_MIXED, out)
        }
    }

    impl<'de> Deserialize<'de> for Logical<Uuid> {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            Self::unpack(ByteArray::deserialize(input)?.into_array()).map_err(Error::custom)
        }
    }

    impl Serialize for Logical<Date> {
        fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
            write::<DATE_TEXT, S>(self.0, DATE_IN_MIXED, out)
        }
    }

    impl<'de> Deserialize<'de> for Logical<Date> {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            Deserialize::deserialize(input).map(Logical)
        }
    }

    impl<F: TimeFormat> Serialize for Logical<Time<F>> {
        fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
            // A reader such as cbor2 would cut a tagged time to microseconds.
            let is_untagged = F::SCALE > 6 || TIMESTAMP_IN_MIXED;
            write::<TIME_TEXT, S>(self.0, is_untagged, out)
        }
    }

    impl<'de, F: TimeFormat> Deserialize<'de> for Logical<Time<F>> {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            Deserialize::deserialize(input).map(Logical)
        }
    }

    impl<C: Scale, const IS_NUMBER: bool> Serialize for Logical<Decimal<C, IS_NUMBER>> {
        fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
            if DECIMAL_IN_MIXED {
                return self.with_text(|digits| out.serialize_str(digits));
            }
            write::<DECIMAL_FRACTION, S>((-(self.0.scale() as i32), self.0.mantissa()), false, out)
        }
    }

    impl<'de, C: Scale, const IS_NUMBER: bool> Deserialize<'de> for Logical<Decimal<C, IS_NUMBER>> {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            if DECIMAL_IN_MIXED {
                return Self::parse(&String::deserialize(input)?).map_err(Error::custom);
            }
            let (exponent, digits) = <(i32, i128)>::deserialize(input)?;
            let scale = u32::try_from(-i64::from(exponent)).map_err(Error::custom)?;
            let value = rust_decimal::Decimal::try_from_i128_with_scale(digits, scale);
            value.map(Logical).map_err(Error::custom)
        }
    }
}
