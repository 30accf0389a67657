// /// wiremark
// wire_format = "bson"
// logical_types = true
// # Release 8 needs Node 22.
// version = "7.4.0"
// dependencies = ["bson@$version"]
// offers = ["reuse"]
// keys.pattern = '[^\x00]*'
// keys.bare = ["mixed"]
// ///
const { deserialize, serialize, serializeWithBufferAndIndex } = require("bson");
const { PreciseDate, asUnsigned, revived, unwrap, wrap } = require("wiremark/plain");

// BSON's times are whole milliseconds.
// scaffold: only with timestamp
PreciseDate.prototype.toBSON = function () {
  return new Date(this.milliseconds);
};

// Bigints and Buffers in place of its Long and Binary classes.
const options = { useBigInt64: true, promoteBuffers: true };

// A record must be a document.
exports.encode = (value) => serialize(wrap(value));

exports.decode = revived((data) => unwrap(deserialize(data, options)), {
  // It gives a view of the input.
  bytes: (view) => Buffer.from(view),
  // BSON has no unsigned integer, so the same bits come back signed.
  u64: asUnsigned,
});

exports.encoderInto = (buffer) => (value) => serializeWithBufferAndIndex(wrap(value), buffer) + 1;
