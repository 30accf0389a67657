//! Decimals of up to 28 digits.

use super::Kind;
use rust_decimal::Decimal as Value;
use std::marker::PhantomData;

/// `IS_NUMBER` if JSON has it as a JSON number.
pub struct Decimal<S: Scale, const IS_NUMBER: bool>(PhantomData<S>);

impl<S: Scale, const IS_NUMBER: bool> Kind for Decimal<S, IS_NUMBER> {
    type Value = Value;
    type Packed = S::Packed;
    const IS_NUMBER: bool = IS_NUMBER;

    fn fits(value: Value) -> bool {
        S::fits(value)
    }

    fn pack(value: Value) -> S::Packed {
        S::pack(value)
    }

    fn unpack(packed: S::Packed) -> Option<Value> {
        S::unpack(packed)
    }

    fn with_text<R>(value: Value, take: impl FnOnce(&str) -> R) -> R {
        take(value.array_string().as_ref())
    }

    fn parse(text: &str) -> Option<Value> {
        let mut value = text.parse().or_else(|_| Value::from_scientific(text)).ok()?;
        // The parser drops the sign of a zero.
        value.set_sign_negative(text.starts_with('-'));
        Some(value)
    }
}

pub trait Scale: 'static {
    type Packed: Copy;

    fn fits(_value: Value) -> bool {
        true
    }

    fn pack(value: Value) -> Self::Packed;
    fn unpack(packed: Self::Packed) -> Option<Value>;
}

/// Panics where that would change the value.
pub fn with_scale(value: Value, scale: u32) -> Value {
    let mut scaled = value;
    if value.scale() != scale {
        scaled.rescale(scale);
        assert!(scaled == value && scaled.scale() == scale, "{value} does not fit its field");
    }
    scaled
}

/// One scale and up to 18 digits, packed as the value times 10^SCALE.
pub enum Fixed<const SCALE: u32> {}

impl<const SCALE: u32> Scale for Fixed<SCALE> {
    type Packed = i64;

    fn fits(value: Value) -> bool {
        let mut scaled = value;
        scaled.rescale(SCALE);
        scaled == value && scaled.scale() == SCALE && i64::try_from(scaled.mantissa()).is_ok()
    }

    fn pack(value: Value) -> i64 {
        with_scale(value, SCALE).mantissa().try_into().expect("a decimal is too large")
    }

    fn unpack(packed: i64) -> Option<Value> {
        Value::try_new(packed, SCALE).ok()
    }
}

/// Any scale, packed as the low 64 and high 32 bits of its digits, and a byte of scale and sign.
pub enum Varying {}

const NEGATIVE: u8 = 0x80;

impl Scale for Varying {
    type Packed = (u64, u32, u8);

    fn pack(value: Value) -> Self::Packed {
        let digits = value.mantissa().unsigned_abs();
        let sign = if value.is_sign_negative() { NEGATIVE } else { 0 };
        (digits as u64, (digits >> 64) as u32, sign | value.scale() as u8)
    }

    fn unpack((low, high, flags): Self::Packed) -> Option<Value> {
        let digits = i128::from(high) << 64 | i128::from(low);
        let mut value = Value::try_from_i128_with_scale(digits, (flags & !NEGATIVE).into()).ok()?;
        value.set_sign_negative(flags & NEGATIVE != 0);
        Some(value)
    }
}
