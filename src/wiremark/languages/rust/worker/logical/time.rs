//! Dates, and timestamps with a scale and a spelling.

use super::Kind;
use chrono::{DateTime, Datelike, NaiveDate, Utc};
use std::marker::PhantomData;
use std::str;

/// chrono counts days from the year 1.
const DAY_OF_1970: i32 = 719_163;
const LONGEST_TIME: usize = "0000-00-00T00:00:00.000000000+00:00".len();

/// Packed as days since 1970.
pub enum Date {}

impl Kind for Date {
    type Value = NaiveDate;
    type Packed = i32;

    #[inline]
    fn pack(date: NaiveDate) -> i32 {
        date.num_days_from_ce() - DAY_OF_1970
    }

    #[inline]
    fn unpack(days: i32) -> Option<NaiveDate> {
        NaiveDate::from_num_days_from_ce_opt(days.checked_add(DAY_OF_1970)?)
    }

    fn with_text<R>(date: NaiveDate, take: impl FnOnce(&str) -> R) -> R {
        let mut text = Printer::new();
        text.date(date);
        take(text.as_str())
    }

    fn parse(text: &str) -> Option<NaiveDate> {
        text.parse().ok()
    }
}

pub trait TimeFormat: 'static {
    /// The digits of a second that it keeps: 0, 3, 6 or 9.
    const SCALE: u32;
    /// The digits of the fraction. With a `STEP`, zeros at its end go in groups of that many.
    const DIGITS: usize;
    const STEP: usize;
    const SEPARATOR: &str;
    const ZONE: &str;

    const TICKS_PER_SECOND: i64 = 10i64.pow(Self::SCALE);
    const NANOS_PER_TICK: u32 = 10u32.pow(9 - Self::SCALE);
}

/// Packed as seconds, milli-, micro- or nanoseconds since 1970, by its scale.
pub struct Time<F: TimeFormat>(PhantomData<F>);

impl<F: TimeFormat> Kind for Time<F> {
    type Value = DateTime<Utc>;
    type Packed = i64;

    fn pack(time: DateTime<Utc>) -> i64 {
        let fraction = time.timestamp_subsec_nanos() / F::NANOS_PER_TICK;
        // In the earliest second of an i64, the product overflows and the sum comes back.
        time.timestamp().wrapping_mul(F::TICKS_PER_SECOND).wrapping_add(fraction.into())
    }

    fn unpack(ticks: i64) -> Option<DateTime<Utc>> {
        let nanos = ticks.rem_euclid(F::TICKS_PER_SECOND) as u32 * F::NANOS_PER_TICK;
        DateTime::from_timestamp(ticks.div_euclid(F::TICKS_PER_SECOND), nanos)
    }

    // chrono's `format` reads its pattern at each call, and cannot drop zeros one by one.
    fn with_text<R>(time: DateTime<Utc>, take: impl FnOnce(&str) -> R) -> R {
        use chrono::Timelike;
        let (time, mut text) = (time.naive_utc(), Printer::new());
        text.date(time.date());
        text.number::<2>(F::SEPARATOR, time.hour());
        text.number::<2>(":", time.minute());
        text.number::<2>(":", time.second());
        text.fraction::<F>(time.nanosecond());
        text.push(F::ZONE.as_bytes());
        take(text.as_str())
    }

    fn parse(text: &str) -> Option<DateTime<Utc>> {
        let parse = |text: &str| DateTime::parse_from_rfc3339(text).ok().map(|time| time.to_utc());
        if !F::ZONE.is_empty() || text.len() >= LONGEST_TIME {
            return parse(text);
        }
        // The parser of RFC 3339 is chrono's quickest, but needs a zone.
        let mut zoned = Printer::new();
        zoned.push(text.as_bytes());
        zoned.push(b"Z");
        parse(zoned.as_str()).or_else(|| parse(text))
    }
}

/// Text on the stack.
struct Printer {
    bytes: [u8; LONGEST_TIME],
    length: usize,
}

impl Printer {
    fn new() -> Printer {
        Printer { bytes: [0; LONGEST_TIME], length: 0 }
    }

    #[inline]
    fn push(&mut self, bytes: &[u8]) {
        self.bytes[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }

    #[inline]
    fn number<const WIDTH: usize>(&mut self, before: &str, mut number: u32) {
        let mut digits = [b'0'; WIDTH];
        for digit in digits.iter_mut().rev() {
            *digit += (number % 10) as u8;
            number /= 10;
        }
        self.push(before.as_bytes());
        self.push(&digits);
    }

    #[inline]
    fn date(&mut self, date: NaiveDate) {
        self.number::<4>("", date.year() as u32);
        self.number::<2>("-", date.month());
        self.number::<2>("-", date.day());
    }

    /// It has more digits than the format if that is the only way to lose none.
    #[inline]
    fn fraction<F: TimeFormat>(&mut self, nanos: u32) {
        let point = self.length;
        self.number::<9>(".", nanos);
        let digits = &self.bytes[point + 1..self.length];
        let needed = digits.iter().rposition(|&digit| digit != b'0').map_or(0, |last| last + 1);
        let width = match F::STEP {
            0 => needed.max(F::DIGITS),
            step => needed.next_multiple_of(step).min(9),
        };
        self.length = if width == 0 { point } else { point + 1 + width };
    }

    fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).expect("only whole strings are pushed")
    }
}
