// /// wiremark
// wire_format = "protobuf"
// core = true
// usual = true
// version = "8.8.1"
// dependencies = ["protobufjs@$version"]
// offers = ["own", "peek", "reuse"]
// idl = "proto"
// ///
const protobuf = require("protobufjs");
const { lift, lower, lowerLast, protoFile } = require("wiremark/mapping");

// protobufjs generates each type's encoder and decoder on first use, as fast as the static ones.
const types = protobuf.loadSync(protoFile);
const Root = types.lookupType("wiremark.Root");
const Last = types.lookupType("wiremark.Last");

// A new writer would grow a new buffer for each message. `finish` copies the bytes out.
const writer = protobuf.Writer.create();
const encodeOwn = (message) => Root.encode(message, writer.reset()).finish();
const decodeOwn = (data) => Root.decode(data);

// ProtoJSON goes by way of the bytes, which give a message the form that each side expects.
const protoJson = () => require("protobufjs/ext/protojson.js");
const asDecoded = (message) => decodeOwn(encodeOwn(message));

module.exports = {
  lift,
  lower,
  encodeOwn,
  decodeOwn,
  encode: (value) => encodeOwn(lift(value)),
  decode: (data) => lower(decodeOwn(data)),
  peek: (data) => lowerLast(Last.decode(data)),
  encoderInto: (buffer) => (value) => {
    Root.encode(lift(value), writer.reset()).finishInto(buffer);
    return writer.pos;
  },
  fromJson: (text) => lower(asDecoded(protoJson().fromJsonString(Root, text))),
  toJson: (value) => protoJson().toJsonString(Root, asDecoded(lift(value))),
};
