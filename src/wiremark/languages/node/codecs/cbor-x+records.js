// /// wiremark
// extends = "cbor-x"
// wire_format = "cbor-x-records"
// logical_types = true
// note = "keys are in shared structures, outside the messages: a reader needs cbor-x and the writer's structures"
// ///
const { Encoder } = require("cbor-x");
const { options, using } = require("./base.js");
const { sharedState } = require("wiremark/plain");

const structures = sharedState("cbor-x");

const codec = using(
  new Encoder({ ...options, getStructures: structures.load, saveStructures: structures.save }),
);

module.exports = {
  encode: codec.encode,
  // Once it has loaded structures, it gives that message's bytes as Uint8Arrays, not Buffers.
  decode: structures.rereading(codec.decode),
  encoderInto: codec.encoderInto,
};
