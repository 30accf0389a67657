// /// wiremark
// wire_format = "cbor"
// logical_types = true
// version = "1.6.9"
// dependencies = ["cbor-x@$version"]
// offers = ["reuse"]
// # It reads __proto__ as __proto_.
// keys.pattern = '(?s)(?!__proto__\Z).*'
// keys.bare = ["root", "mixed"]
// ///
const { Encoder, REUSE_BUFFER_MODE, addExtension } = require("cbor-x");
const { PreciseDate, parseTime } = require("wiremark/plain");

// Tag 0 is CBOR's time as text. A Date goes as tag 1, in a float too coarse for microseconds.
// scaffold: only with timestamp
addExtension({
  Class: PreciseDate,
  tag: 0,
  encode: (time, encode) => encode(String(time)),
  decode: parseTime,
});

// Otherwise bytes are a view of the input.
const options = { copyBuffers: true };

const using = (encoder) => ({
  encode: (value) => encoder.encode(value),
  decode(data) {
    // It leaves a DataView on its input, which a message that has just arrived would not have.
    // scaffold: omit
    data.dataView = undefined;
    return encoder.decode(data);
  },
  encoderInto: (buffer) => (value) => {
    encoder.useBuffer(buffer);
    return encoder.encode(value, REUSE_BUFFER_MODE).end;
  },
});

// Records are cbor-x's own extension, which other CBOR readers do not know.
const standard = using(new Encoder({ ...options, useRecords: false }));

module.exports = {
  encode: standard.encode,
  decode: standard.decode,
  encoderInto: standard.encoderInto,
  options,
  using,
};
