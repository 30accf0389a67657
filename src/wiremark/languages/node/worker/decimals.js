// Between a decimal's plain value, its digits, and its units: the value times 10^scale.
"use strict";

const [ZERO, MINUS, POINT] = Buffer.from("0-.");
// Those that a number holds exactly.
const POWERS = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
// A number keeps any decimal of so many digits.
const SURE_DIGITS = 15;
const SURE_UNITS = 1e15;
const [LEAST_BIGINT, BIGINT_END] = [-(2n ** 63n), 2n ** 64n];

/** The digits of a number, a bigint or a string, with no exponent. */
function toDigits(value) {
  const text = String(value);
  if (typeof value !== "number" || !text.includes("e")) return text;
  const [, sign, first, rest, exponent] = /^(-?)(\d)\.?(\d*)e(.*)$/.exec(text);
  return exponent < 0
    ? `${sign}0.${"0".repeat(-exponent - 1)}${first}${rest}`
    : sign + first + rest.padEnd(Number(exponent), "0");
}

/** The plain value of a JSON number: a number or a bigint if that keeps it, and else its digits. */
function fromDigits(text) {
  if (text === "") return text;
  const number = Number(text);
  if (text.length <= SURE_DIGITS) return number;
  const shortest = text.includes(".") ? text.replace(/\.?0*$/, "") : text;
  if (!shortest.includes(".")) {
    if (Number.isSafeInteger(number)) return number;
    const integer = BigInt(shortest);
    // Some libraries have no form for a wider one.
    if (integer >= LEAST_BIGINT && integer < BIGINT_END) return integer;
  }
  return toDigits(number) === shortest ? number : text;
}

/** Throws unless the digits past the scale are zeros. */
function toUnits(value, scale) {
  if (typeof value === "number") {
    const units = Math.round(value * POWERS[scale]);
    if (Math.abs(units) < SURE_UNITS && units / POWERS[scale] === value) return units + 0;
  }
  const text = toDigits(value);
  let units = 0;
  let missing = scale;
  let at = 0;
  for (let inFraction = false; at < text.length && !(inFraction && missing === 0); at++) {
    const code = text.charCodeAt(at);
    if (code === POINT) {
      inFraction = true;
    } else if (code >= ZERO) {
      units = 10 * units + (code - ZERO);
      if (inFraction) missing--;
    }
  }
  if (at < text.length && /[1-9]/.test(text.slice(at))) {
    throw new RangeError(`${text} has more than ${scale} digits after the point`);
  }
  units *= POWERS[missing];
  if (Number.isSafeInteger(units)) return text.charCodeAt(0) === MINUS ? 0 - units : units;
  const [whole, fraction = ""] = text.split(".");
  return BigInt(whole + fraction.slice(0, scale).padEnd(scale, "0"));
}

function unitsAsText(units, scale) {
  if (scale === 0) return String(units);
  const digits = String(units < 0 ? -units : units).padStart(scale + 1, "0");
  return `${units < 0 ? "-" : ""}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

function unitsAsNumber(units, scale) {
  const isShort = typeof units === "number" && Math.abs(units) < SURE_UNITS;
  return isShort && scale < POWERS.length
    ? units / POWERS[scale]
    : fromDigits(unitsAsText(units, scale));
}

/** Big-endian two's complement, as Avro has it: in `size` bytes, or else in the fewest. */
function unitsToBytes(units, size) {
  if (typeof units === "bigint") {
    size ??= ((units < 0n ? ~units : units).toString(2).length >> 3) + 1;
    const hex = BigInt.asUintN(8 * size, units).toString(16);
    return Buffer.from(hex.padStart(2 * size, "0"), "hex");
  }
  if (size === undefined) {
    size = 1;
    for (let limit = 128; units >= limit || units < -limit; limit *= 256) size++;
  }
  const bytes = Buffer.allocUnsafe(size);
  for (let at = size - 1; at >= 0; at--, units = Math.floor(units / 256)) bytes[at] = units & 0xff;
  return bytes;
}

function unitsFromBytes(bytes) {
  let units = (bytes[0] << 24) >> 24;
  for (let at = 1; at < bytes.length; at++) units = 256 * units + bytes[at];
  if (Number.isSafeInteger(units)) return units;
  return BigInt.asIntN(8 * bytes.length, BigInt(`0x${bytes.toString("hex")}`));
}

module.exports = {
  fromDigits,
  toDigits,
  toUnits,
  unitsAsNumber,
  unitsAsText,
  unitsFromBytes,
  unitsToBytes,
};
