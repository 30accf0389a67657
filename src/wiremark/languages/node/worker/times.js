// Between the text of a date or a timestamp and its numbers. A Date would lose all but milliseconds.
"use strict";
const { Instant } = require("./values.js");

const [ZERO, DASH, POINT, COLON] = Buffer.from("0-.:");
const POWERS = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1e9];
const DAY_SECONDS = 86_400;
// The days since 1970 of 0001-01-01 and 9999-12-31.
const [FIRST_DAY, LAST_DAY] = [-719_162, 2_932_896];
// Years are counted from March here, which puts a leap day last. This is 0000-03-01.
const START_DAY = -719_468;
const FRACTION_AT = 19;
const OFFSET_LENGTH = 6;

const daysBeforeYear = (year) => 365 * year + (year >> 2) - ((year / 100) | 0) + ((year / 400) | 0);
// From March, every five months have 153 days.
const daysBeforeMonth = (month) => ((153 * month + 2) / 5) | 0;

const pairAt = (text, at) => 10 * (text.charCodeAt(at) - ZERO) + text.charCodeAt(at + 1) - ZERO;
const digit = (number, place) => ZERO + (((number / place) | 0) % 10);

/** The days since 1970 of the date that the text starts with. */
function toDays(text) {
  const month = pairAt(text, 5);
  const year = 100 * pairAt(text, 0) + pairAt(text, 2) - (month < 3 ? 1 : 0);
  return START_DAY + daysBeforeYear(year) + daysBeforeMonth((month + 9) % 12) + pairAt(text, 8) - 1;
}

function printDate(days) {
  if (!(days >= FIRST_DAY && days <= LAST_DAY)) throw new RangeError("not of the years 1 to 9999");
  const count = days - START_DAY;
  // The guess is right, or one too many.
  let year = ((count + 2) / 365.2425) | 0;
  if (daysBeforeYear(year) > count) year--;
  const inYear = count - daysBeforeYear(year);
  const fromMarch = ((5 * inYear + 2) / 153) | 0;
  const day = inYear - daysBeforeMonth(fromMarch) + 1;
  const month = ((fromMarch + 2) % 12) + 1;
  if (month < 3) year++;
  // prettier-ignore
  return String.fromCharCode(
    digit(year, 1000), digit(year, 100), digit(year, 10), digit(year, 1), DASH,
    digit(month, 10), digit(month, 1), DASH,
    digit(day, 10), digit(day, 1),
  );
}

/** Of any RFC 3339 text. One with no offset is taken as it stands, as if in UTC. */
function parse(text) {
  const inDay = 3600 * pairAt(text, 11) + 60 * pairAt(text, 14) + pairAt(text, 17);
  let seconds = DAY_SECONDS * toDays(text) + inDay;
  let nanos = 0;
  let at = FRACTION_AT;
  if (at < text.length && text.charCodeAt(at) === POINT) {
    for (let place = 8; ++at < text.length; place--) {
      const value = text.charCodeAt(at) - ZERO;
      if (value < 0 || value > 9) break;
      if (place >= 0) nanos += value * POWERS[place];
    }
  }
  if (text.length - at === OFFSET_LENGTH) {
    const offset = 3600 * pairAt(text, at + 1) + 60 * pairAt(text, at + 4);
    seconds += text.charCodeAt(at) === DASH ? offset : -offset;
  }
  return new Instant(seconds, nanos);
}

/**
 * The fraction has `digits` digits, or more if the time needs them. With a `step`, it has the fewest
 * groups of so many digits that hold it.
 */
function print(seconds, nanos, digits, step, separator, zone) {
  const days = Math.floor(seconds / DAY_SECONDS);
  const inDay = (seconds - days * DAY_SECONDS) | 0;
  const hour = (inDay / 3600) | 0;
  const minute = ((inDay / 60) | 0) % 60;
  const second = inDay % 60;
  // prettier-ignore
  const clock = String.fromCharCode(
    separator.charCodeAt(0), digit(hour, 10), digit(hour, 1), COLON,
    digit(minute, 10), digit(minute, 1), COLON,
    digit(second, 10), digit(second, 1),
  );
  return printDate(days) + clock + fraction(nanos, digits, step) + zone;
}

function fraction(nanos, digits, step) {
  if (!(nanos >= 0 && nanos < 1e9)) throw new RangeError("not the nanoseconds of a second");
  let width = step ? 0 : digits;
  while (width < 9 && nanos % POWERS[9 - width] !== 0) width += step || 1;
  if (width === 0) return "";
  const kept = Math.min(width, 9);
  // The leading 1 keeps the zeros after it.
  const text = `.${String(POWERS[kept] + nanos / POWERS[9 - kept]).slice(1)}`;
  return width > 9 ? text.padEnd(width + 1, "0") : text;
}

/** Seconds, milli-, micro- or nanoseconds since 1970, by the scale. */
function toCount(text, scale) {
  const { seconds, nanos } = parse(text);
  const rest = Math.floor(nanos / POWERS[9 - scale]);
  const count = seconds * POWERS[scale] + rest;
  return Number.isSafeInteger(count)
    ? count
    : BigInt(seconds) * BigInt(POWERS[scale]) + BigInt(rest);
}

function printCount(count, scale, digits, step, separator, zone) {
  const unit = POWERS[scale];
  const isBig = typeof count === "bigint";
  let rest = isBig ? Number(count % BigInt(unit)) : count % unit;
  let seconds = isBig ? Number(count / BigInt(unit)) : (count - rest) / unit;
  if (rest < 0) {
    rest += unit;
    seconds--;
  }
  return print(seconds, (rest * POWERS[9 - scale]) | 0, digits, step, separator, zone);
}

module.exports = { parse, print, printCount, printDate, toCount, toDays };
