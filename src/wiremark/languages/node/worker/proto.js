// Protobuf's scalars, for the mapping between plain values and messages.
"use strict";
const times = require("./times.js");
const { fromSeconds, joinHalves, narrowed, toSeconds } = require("./values.js");

exports.liftLong = (value) =>
  typeof value === "bigint"
    ? { low: Number(BigInt.asIntN(32, value)), high: Number(BigInt.asIntN(32, value >> 32n)) }
    : value;

const lowerSigned = (own) =>
  typeof own === "object" ? joinHalves(own.low, own.high | 0) : narrowed(own);
exports.lowerSigned = lowerSigned;
exports.lowerUnsigned = (own) =>
  typeof own === "object" ? joinHalves(own.low, own.high >>> 0) : narrowed(own);

exports.liftTime = toSeconds;
exports.withBigSeconds = ({ seconds, nanos }) => ({ seconds: BigInt(seconds), nanos });
exports.lowerTime = ({ seconds, nanos }) => fromSeconds(lowerSigned(seconds), nanos);
exports.printTime = ({ seconds, nanos }, digits, step, separator, zone) =>
  times.print(lowerSigned(seconds), nanos, digits, step, separator, zone);

exports.copy = (bytes) => Buffer.from(bytes);

exports.isEmpty = (map) => {
  for (const _ in map) return false;
  return true;
};

// A decoded map has a 64-bit key as eight characters, one for each byte.
const lowerKeys = (read) => (map) =>
  Object.fromEntries(
    Object.entries(map).map(([key, value]) => [read(Buffer.from(key, "latin1")), value]),
  );
exports.lowerSignedKeys = lowerKeys((bytes) => bytes.readBigInt64LE());
exports.lowerUnsignedKeys = lowerKeys((bytes) => bytes.readBigUInt64LE());
