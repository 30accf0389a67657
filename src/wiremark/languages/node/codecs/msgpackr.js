// /// wiremark
// wire_format = "msgpack"
// core = true
// logical_types = true
// version = "2.1.4"
// dependencies = ["msgpackr@$version"]
// offers = ["reuse"]
// # It reads __proto__ as __proto_.
// keys.pattern = '(?s)(?!__proto__\Z).*'
// keys.bare = ["root", "mixed"]
// ///
const { Packr, REUSE_BUFFER_MODE, addExtension } = require("msgpackr");
const { PreciseDate, fromSeconds, toSeconds } = require("wiremark/plain");

// MessagePack's own timestamp, in 4, 8 or 12 bytes. The library would cut it to milliseconds.
const packTime = ({ seconds, nanos }) => {
  const short = seconds >= 0 && seconds < 2 ** 34;
  const first = short ? nanos * 4 + Math.floor(seconds / 2 ** 32) : nanos;
  const data = Buffer.allocUnsafe(short ? (first === 0 ? 4 : 8) : 12);
  if (data.length > 4) data.writeUInt32BE(first);
  if (short) data.writeUInt32BE(seconds >>> 0, data.length - 4);
  else data.writeBigInt64BE(BigInt(seconds), 4);
  return data;
};

const unpackTime = (bytes, make) => {
  const data = bytes instanceof Buffer ? bytes : Buffer.from(bytes);
  const first = data.readUInt32BE();
  if (data.length === 4) return make(first, 0);
  if (data.length === 12) return make(Number(data.readBigInt64BE(4)), first);
  return make((first & 3) * 2 ** 32 + data.readUInt32BE(4), first >>> 2);
};

// scaffold: only with timestamp
addExtension({
  Class: PreciseDate,
  type: 0xff,
  pack: (time) => packTime(toSeconds(time)),
  unpack: (data) => unpackTime(data, fromSeconds),
});

const options = {
  // A bigint only where a number cannot hold the value.
  int64AsType: "auto",
  // Otherwise bytes are a view of the input.
  copyBuffers: true,
};

const using = (packr) => ({
  encode: (value) => packr.pack(value),
  decode(data) {
    // It leaves a DataView on its input, which a message that has just arrived would not have.
    // scaffold: omit
    data.dataView = undefined;
    return packr.unpack(data);
  },
  encoderInto: (buffer) => (value) => {
    packr.useBuffer(buffer);
    return packr.pack(value, REUSE_BUFFER_MODE).end;
  },
});

// Records are msgpackr's own extension, which other MessagePack readers do not know.
const standard = using(new Packr({ ...options, useRecords: false }));

module.exports = {
  encode: standard.encode,
  decode: standard.decode,
  encoderInto: standard.encoderInto,
  options,
  packTime,
  unpackTime,
  using,
};
