// /// wiremark
// extends = "msgpackr"
// logical_types = true
// offers = []
// note = "it writes times, UUIDs and integers as typed languages do, and converts their text both ways"
// ///
const { addExtension } = require("msgpackr");
const { decode, encode, packTime, unpackTime } = require("./base.js");
const plain = require("wiremark/plain");

const { Instant } = plain;

// In place of the base's reader, which keeps only microseconds.
// scaffold: only with timestamp timeText
addExtension({
  Class: Instant,
  type: 0xff,
  pack: packTime,
  unpack: (data) => unpackTime(data, (seconds, nanos) => new Instant(seconds, nanos)),
});

// It writes a number past 32 bits as a float, and only a bigint as a 64-bit integer.
const asInteger = (value) => (value < -(2 ** 31) || value >= 2 ** 32 ? BigInt(value) : value);

exports.encode = plain.prepared(encode, {
  i64: asInteger,
  u64: asInteger,
  uuid: plain.packUuid,
  timeText: plain.parseInstant,
  decimalNumber: plain.toDigits,
});

exports.decode = plain.revived(decode, {
  uuid: plain.printUuid,
  timeText: plain.printInstant,
  timestamp: ({ seconds, nanos }) => plain.fromSeconds(seconds, nanos),
  decimalNumber: (digits) => plain.fromDigits(plain.toDigits(digits)),
});
