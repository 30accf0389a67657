// Refusals of a value that the format has no place for, and would else leave out or change.
"use strict";
const { toDigits } = require("./decimals.js");
const { isDate, isDecimal, isTime, isUuid } = require("./spellings.js");

exports.strayField = (key, variant) => {
  const kind = variant === null ? "no variant" : `the variant ${JSON.stringify(variant)}`;
  return new TypeError(`a record of ${kind} cannot have the field ${JSON.stringify(key)}`);
};

exports.atMostOne = (fields) => {
  const keys = Object.keys(fields).filter((key) => fields[key] != null);
  if (keys.length > 1) throw new TypeError(`only one of ${JSON.stringify(keys)} may be set`);
};

/** For what is no symbol of its enum. A number is one that was read from a newer writer. */
exports.enumNumber = (value) => {
  if (Number.isInteger(value)) return value;
  throw new TypeError(`${JSON.stringify(value)} is no symbol of its enum`);
};

function inRange(value, type, least, end) {
  const isInteger = typeof value === "bigint" || Number.isInteger(value);
  if (isInteger && value >= least && value < end) return value;
  throw new RangeError(`${type} cannot hold ${value}`);
}

exports.int32 = (value) => inRange(value, "int32", -(2 ** 31), 2 ** 31);

exports.uint32 = (value) => inRange(value, "uint32", 0, 2 ** 32);

exports.int64 = (value) => inRange(value, "int64", -(2 ** 63), 2 ** 63);

exports.uint64 = (value) => inRange(value, "uint64", 0, 2 ** 64);

function wellFormed(value, isRight, wanted) {
  if (isRight) return value;
  throw new TypeError(`${value} is not ${wanted}`);
}

exports.uuid = (text) => wellFormed(text, isUuid(text), "a UUID");

exports.date = (text) => wellFormed(text, isDate(text), "a date");

exports.time = (text, scale, zone) =>
  wellFormed(text, isTime(text, scale, zone), "a time that its field can hold");

exports.decimal = (value, limits) =>
  wellFormed(value, isDecimal(toDigits(value), limits), "a decimal that its field can hold");
