// /// wiremark
// wire_format = "msgpack"
// usual = true
// logical_types = true
// version = "3.1.3"
// dependencies = ["@msgpack/msgpack@$version"]
// offers = ["reuse"]
// unsafe = "it allocates each array at its declared length, so 9 KB of nested arrays fill 1 GB; its limits are per array"
// # It refuses to read __proto__.
// keys.pattern = '(?s)(?!__proto__\Z).*'
// keys.bare = ["root", "mixed"]
// ///
const msgpack = require("@msgpack/msgpack");
const plain = require("wiremark/plain");

const { Instant, PreciseDate } = plain;

// Its own timestamp extension knows only a Date, which has only milliseconds.
const timesAs = (make) => {
  const extensionCodec = new msgpack.ExtensionCodec();
  extensionCodec.register({
    type: msgpack.EXT_TIMESTAMP,
    encode(value) {
      if (value instanceof PreciseDate) value = plain.toSeconds(value);
      else if (!(value instanceof Instant)) return msgpack.encodeTimestampExtension(value);
      return msgpack.encodeTimeSpecToTimestamp({ sec: value.seconds, nsec: value.nanos });
    },
    decode(data) {
      const { sec, nsec } = msgpack.decodeTimestampToTimeSpec(data);
      return make(sec, nsec);
    },
  });
  return extensionCodec;
};

// With useBigInt64, only a bigint is written as a 64-bit integer, and each is read as a bigint.
// That takes a conversion both ways, so only data that has bigints gets it.
const hasBigints = plain.largest.integer >= 2 ** 53;
const widened = (value) => (value < -(2 ** 31) || value >= 2 ** 32 ? BigInt(value) : value);
const { narrowed } = plain;
const printers = { ...(hasBigints && { i64: widened, u64: widened }) };
const revivers = {
  // It gives a view of the input.
  bytes: (view) => Buffer.from(view),
  ...(hasBigints && { i64: narrowed, u64: narrowed, f32: Number, f64: Number }),
};

const options = {
  useBigInt64: hasBigints,
  // The default of 100 counts the innermost value as a level too.
  maxDepth: 128,
  // scaffold: only with timestamp
  extensionCodec: timesAs(plain.fromSeconds),
};
const encoder = new msgpack.Encoder(options);
const decoder = new msgpack.Decoder(options);

module.exports = {
  encode: plain.prepared((value) => encoder.encode(value), printers),
  decode: plain.revived((data) => decoder.decode(data), revivers),
  encoderInto: (buffer) =>
    plain.prepared((value) => {
      const view = encoder.encodeSharedRef(value);
      buffer.set(view);
      return view.length;
    }, printers),
  options,
  printers,
  revivers,
  timesAs,
};
