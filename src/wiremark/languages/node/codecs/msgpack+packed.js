// /// wiremark
// extends = "msgpack"
// logical_types = true
// offers = []
// note = "it writes times and UUIDs as typed languages do, and converts their text both ways"
// ///
const { Decoder, Encoder } = require("@msgpack/msgpack");
const base = require("./base.js");
const plain = require("wiremark/plain");

const options = {
  ...base.options,
  // scaffold: only with timestamp timeText
  extensionCodec: base.timesAs((seconds, nanos) => new plain.Instant(seconds, nanos)),
};
const encoder = new Encoder(options);
const decoder = new Decoder(options);

exports.encode = plain.prepared((value) => encoder.encode(value), {
  ...base.printers,
  uuid: plain.packUuid,
  timeText: plain.parseInstant,
  decimalNumber: plain.toDigits,
});

exports.decode = plain.revived((data) => decoder.decode(data), {
  ...base.revivers,
  uuid: plain.printUuid,
  timeText: plain.printInstant,
  timestamp: ({ seconds, nanos }) => plain.fromSeconds(seconds, nanos),
  decimalNumber: (digits) => plain.fromDigits(plain.toDigits(digits)),
});
