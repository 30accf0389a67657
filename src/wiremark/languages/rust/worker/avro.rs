//! How plain values pass through serde in Avro's data model, with no copy.
//!
//! One Rust type may stand for several of Avro's, such as a uuid on a string or on a fixed. So each
//! field names a form, which does what `#[serde(with = ...)]` would, inside collections too.

use bigdecimal::BigDecimal;
use bigdecimal::num_bigint::BigInt;
use serde::de::{DeserializeOwned, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use serde_bytes::ByteBuf;
use std::collections::HashMap;
use std::marker::PhantomData;
use std::{fmt, iter};

pub trait Form {
    type Plain;

    fn write<S: Serializer>(value: &Self::Plain, out: S) -> Result<S::Ok, S::Error>;
    fn read<'de, D: Deserializer<'de>>(input: D) -> Result<Self::Plain, D::Error>;
}

/// The form of a union that has null. A union holds no union, so an optional mixed value has its own.
pub trait Nullable {
    type Held;

    fn write<S: Serializer>(value: Option<&Self::Held>, out: S) -> Result<S::Ok, S::Error>;
    fn read<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Self::Held>, D::Error>;
}

/// A value to write in a form.
pub struct Ref<'a, F: Form>(pub &'a F::Plain);

impl<F: Form> Serialize for Ref<'_, F> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        F::write(self.0, out)
    }
}

pub struct OptionalRef<'a, N: Nullable>(pub Option<&'a N::Held>);

impl<N: Nullable> Serialize for OptionalRef<'_, N> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        N::write(self.0, out)
    }
}

/// A value that was read in a form.
#[repr(transparent)]
pub struct Owned<F: Form>(pub F::Plain);

impl<'de, F: Form> Deserialize<'de> for Owned<F> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        F::read(input).map(Owned)
    }
}

/// Implements `Form` from the bodies of its two functions.
macro_rules! form {
    (
        [$($generics:tt)*] $form:ty => $plain:ty,
        |$value:ident, $out:ident| $write:expr,
        |$input:ident| $read:expr $(,)?
    ) => {
        impl<$($generics)*> $crate::avro::Form for $form {
            type Plain = $plain;

            fn write<S: serde::Serializer>($value: &$plain, $out: S) -> Result<S::Ok, S::Error> {
                $write
            }

            fn read<'de, D: serde::Deserializer<'de>>($input: D) -> Result<$plain, D::Error> {
                $read
            }
        }
    };
}

/// By the type's own serde support.
pub struct Same<T>(PhantomData<T>);

form!([T: Serialize + DeserializeOwned] Same<T> => T,
    |value, out| value.serialize(out),
    |input| T::deserialize(input),
);

/// A long of the same bits.
pub enum Unsigned {}

form!([] Unsigned => u64,
    |value, out| out.serialize_i64(*value as i64),
    |input| Ok(i64::deserialize(input)? as u64),
);

/// Bytes, or a fixed.
pub struct Bytes<T>(PhantomData<T>);

form!([T: AsRef<[u8]> + From<Vec<u8>>] Bytes<T> => T,
    |value, out| out.serialize_bytes(value.as_ref()),
    |input| Ok(ByteBuf::deserialize(input)?.into_vec().into()),
);

pub struct List<F>(PhantomData<F>);

form!([F: Form] List<F> => Vec<F::Plain>,
    |value, out| out.collect_seq(value.iter().map(Ref::<F>)),
    // The elements stay where they are.
    |input| Ok(Vec::<Owned<F>>::deserialize(input)?.into_iter().map(|each| each.0).collect()),
);

pub struct Map<F>(PhantomData<F>);

form!([F: Form] Map<F> => HashMap<String, F::Plain>,
    |value, out| out.collect_map(value.iter().map(|(key, each)| (key, Ref::<F>(each)))),
    |input| input.deserialize_map(Map::<F>(PhantomData)),
);

/// The most entries to make room for on the word of the bytes.
const TRUSTED_ENTRIES: usize = 4096;

// A map of `Owned` would have to be hashed again.
impl<'de, F: Form> Visitor<'de> for Map<F> {
    type Value = HashMap<String, F::Plain>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<Self::Value, A::Error> {
        let mut map = HashMap::with_capacity(input.size_hint().unwrap_or(0).min(TRUSTED_ENTRIES));
        while let Some((key, Owned(value))) = input.next_entry::<_, Owned<F>>()? {
            map.insert(key, value);
        }
        Ok(map)
    }
}

/// A union of null and one other type, in either order.
pub struct OrNull<F>(PhantomData<F>);

impl<F: Form> Nullable for OrNull<F> {
    type Held = F::Plain;

    fn write<S: Serializer>(value: Option<&F::Plain>, out: S) -> Result<S::Ok, S::Error> {
        value.map(Ref::<F>).serialize(out)
    }

    fn read<'de, D: Deserializer<'de>>(input: D) -> Result<Option<F::Plain>, D::Error> {
        Ok(Option::<Owned<F>>::deserialize(input)?.map(|each| each.0))
    }
}

pub struct Optional<N>(PhantomData<N>);

form!([N: Nullable] Optional<N> => Option<N::Held>,
    |value, out| N::write(value.as_ref(), out),
    |input| N::read(input),
);

/// A decimal with too many digits for rust_decimal, which is held as text. `SIZE` is that of its
/// fixed, or 0 on bytes.
pub enum LongDecimal<const SCALE: u32, const SIZE: usize> {}

form!([const SCALE: u32, const SIZE: usize] LongDecimal<SCALE, SIZE> => String,
    |text, out| {
        let value: BigDecimal = text.parse().map_err(ser::Error::custom)?;
        let (digits, _) = value.with_scale(SCALE.into()).into_bigint_and_scale();
        write_digits(&digits.to_signed_bytes_be(), SIZE, out)
    },
    |input| {
        let digits = BigInt::from_signed_bytes_be(&ByteBuf::deserialize(input)?);
        // Printing takes more than linear time, and no schema's precision comes near this.
        if digits.bits() > 1 << 16 {
            return Err(Error::custom("a decimal has too many digits"));
        }
        Ok(BigDecimal::new(digits, SCALE.into()).to_plain_string())
    },
);

/// Writes a number in two's complement, widened to `size` bytes.
fn write_digits<S: Serializer>(digits: &[u8], size: usize, out: S) -> Result<S::Ok, S::Error> {
    if digits.len() >= size {
        return out.serialize_bytes(digits);
    }
    let padding = iter::repeat_n(sign_byte(digits), size - digits.len());
    out.serialize_bytes(&padding.chain(digits.iter().copied()).collect::<Vec<_>>())
}

fn sign_byte(digits: &[u8]) -> u8 {
    if digits.first().is_some_and(|first| *first >= 0x80) { 0xff } else { 0 }
}

#[cfg(feature = "logical")]
pub use self::logical::*;

#[cfg(feature = "logical")]
mod logical {
    use super::*;
    use crate::logical::{Invalid, Kind, Logical, Uuid};
    use rust_decimal::Decimal;

    /// A date or a timestamp, as its count.
    pub struct Count<T>(PhantomData<T>);

    form!([K: Kind<Packed: Serialize + DeserializeOwned>] Count<Logical<K>> => Logical<K>,
        |value, out| value.pack().serialize(out),
        |input| Logical::unpack(Deserialize::deserialize(input)?).map_err(Error::custom),
    );

    pub struct Text<T>(PhantomData<T>);

    form!([K: Kind] Text<Logical<K>> => Logical<K>,
        |value, out| value.with_text(|text| out.serialize_str(text)),
        |input| Logical::parse(&String::deserialize(input)?).map_err(Error::custom),
    );

    pub enum FixedUuid {}

    form!([] FixedUuid => Logical<Uuid>,
        |value, out| out.serialize_bytes(&value.pack()),
        |input| {
            let bytes = serde_bytes::ByteArray::deserialize(input)?;
            Logical::unpack(bytes.into_array()).map_err(Error::custom)
        },
    );

    /// Avro's decimal. `SIZE` is that of its fixed, or 0 on bytes.
    pub struct Scaled<T, const SCALE: u32, const SIZE: usize>(PhantomData<T>);

    form!(
        [K: Kind<Value = Decimal>, const SCALE: u32, const SIZE: usize]
        Scaled<Logical<K>, SCALE, SIZE> => Logical<K>,
        |value, out| {
            let digits = crate::logical::with_scale(value.0, SCALE).mantissa();
            // All but one of the leading bits that repeat the sign can go.
            let spare = ((digits ^ (digits >> 127)).leading_zeros() as usize - 1) / 8;
            let start = spare.min(size_of::<i128>().saturating_sub(SIZE));
            write_digits(&digits.to_be_bytes()[start..], SIZE, out)
        },
        |input| {
            let bytes = ByteBuf::deserialize(input)?;
            let sign = i128::from(sign_byte(&bytes) as i8);
            let append = |high: i128, low: &u8| Some(high.checked_mul(256)? | i128::from(*low));
            let digits = bytes.iter().try_fold(sign, append);
            let value = digits.and_then(|all| Decimal::try_from_i128_with_scale(all, SCALE).ok());
            value.map(Logical).ok_or_else(|| Error::custom(Invalid))
        },
    );
}
