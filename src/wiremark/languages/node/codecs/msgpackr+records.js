// /// wiremark
// extends = "msgpackr"
// wire_format = "msgpackr-records"
// core = true
// logical_types = true
// note = "keys are in shared structures, outside the messages: a reader needs msgpackr and the writer's structures"
// ///
const { Packr } = require("msgpackr");
const { options, using } = require("./base.js");
const { isStruct, sharedState } = require("wiremark/plain");

const structures = sharedState("msgpackr");

const codec = using(
  new Packr({
    ...options,
    getStructures: structures.load,
    saveStructures: structures.save,
    // Only 32 are shared, and the keys of maps would use them up.
    shouldShareStructure: isStruct,
  }),
);

module.exports = {
  encode: codec.encode,
  // Once it has loaded structures, it gives that message's bytes as Uint8Arrays, not Buffers.
  decode: structures.rereading(codec.decode),
  encoderInto: codec.encoderInto,
};
