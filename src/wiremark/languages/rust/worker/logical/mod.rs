//! Logical types: values with a meaning, which a format writes as text or as integers.
//!
//! Each is its usual type in a wrapper that costs nothing. The wrapper's kind has the field's
//! scale and spelling, and a codec may implement its library's traits for a type of this crate.

mod decimal;
mod floor;
mod time;
mod uuid;

pub use self::decimal::{Decimal, Fixed, Scale, Varying, with_scale};
pub use self::time::{Date, Time, TimeFormat};
pub use self::uuid::Uuid;

use std::{error, fmt};

/// Whether an untagged enum holds a uuid, at any depth.
pub const UUID_IN_MIXED: bool = cfg!(feature = "uuid_in_mixed");
/// Whether an untagged enum holds a date, at any depth.
pub const DATE_IN_MIXED: bool = cfg!(feature = "date_in_mixed");
/// Whether an untagged enum holds a timestamp, at any depth.
pub const TIMESTAMP_IN_MIXED: bool = cfg!(feature = "timestamp_in_mixed");
/// Whether an untagged enum holds a decimal, at any depth.
pub const DECIMAL_IN_MIXED: bool = cfg!(feature = "decimal_in_mixed");

/// A value of a kind, such as a `uuid::Uuid` or a `chrono::DateTime<Utc>`.
#[repr(transparent)]
pub struct Logical<K: Kind>(pub K::Value);

pub trait Kind: Sized + 'static {
    type Value: Copy + Send + Sync;
    /// The integers that a binary format writes for it.
    type Packed: Copy;
    /// Whether JSON has it as a number.
    const IS_NUMBER: bool = false;

    /// `pack` panics on a value that does not fit.
    fn fits(_value: Self::Value) -> bool {
        true
    }

    fn pack(value: Self::Value) -> Self::Packed;
    fn unpack(packed: Self::Packed) -> Option<Self::Value>;
    fn with_text<R>(value: Self::Value, take: impl FnOnce(&str) -> R) -> R;
    fn parse(text: &str) -> Option<Self::Value>;
}

impl<K: Kind> Logical<K> {
    pub fn pack(&self) -> K::Packed {
        K::pack(self.0)
    }

    pub fn unpack(packed: K::Packed) -> Result<Self, Invalid> {
        K::unpack(packed).map(Logical).ok_or(Invalid)
    }

    /// Lends its text, which is on the stack.
    pub fn with_text<R>(&self, take: impl FnOnce(&str) -> R) -> R {
        K::with_text(self.0, take)
    }

    pub fn parse(text: &str) -> Result<Self, Invalid> {
        K::parse(text).map(Logical).ok_or(Invalid)
    }
}

impl<K: Kind> Copy for Logical<K> {}

impl<K: Kind> Clone for Logical<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K: Kind<Value: PartialEq>> PartialEq for Logical<K> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<K: Kind> fmt::Debug for Logical<K> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.with_text(|text| out.write_str(text))
    }
}

#[derive(Debug)]
pub struct Invalid;

impl fmt::Display for Invalid {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("not a valid uuid, date, decimal or timestamp")
    }
}

impl error::Error for Invalid {}

/// Has serde write every kind in its packed form.
macro_rules! serde_as_packed {
    () => {
        const _: () = {
            use serde::de::{Deserialize, Deserializer, Error};
            use serde::{Serialize, Serializer};
            use std::result::Result;
            use $crate::logical::{Kind, Logical};

            impl<K: Kind<Packed: Serialize>> Serialize for Logical<K> {
                fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                    self.pack().serialize(out)
                }
            }

            impl<'de, K: Kind<Packed: Deserialize<'de>>> Deserialize<'de> for Logical<K> {
                fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                    Self::unpack(Deserialize::deserialize(input)?).map_err(Error::custom)
                }
            }
        };
    };
}
