// /// wiremark
// wire_format = "protobuf"
// version = "2.17.0"
// dependencies = ["@bufbuild/protobuf@$version"]
// offers = ["own", "peek"]
// idl = "proto"
// proto = { longs = "bigint", oneofs = "tagged", names = "json", well_known = "unwrapped" }
// generate = [["protoc", "--include_imports", "--descriptor_set_out=schema.binpb", "schema.proto"]]
// ///
const fs = require("node:fs");
const {
  create,
  createFileRegistry,
  fromBinary,
  fromJsonString,
  toBinary,
  toJsonString,
} = require("@bufbuild/protobuf");
const { FileDescriptorSetSchema } = require("@bufbuild/protobuf/wkt");
const { lift, lower, lowerLast } = require("wiremark/mapping");

// What protoc-gen-es writes is these descriptors in base64, with no code that encodes or decodes.
const descriptors = fs.readFileSync(require.resolve("./schema.binpb"));
const types = createFileRegistry(fromBinary(FileDescriptorSetSchema, descriptors));
const Root = types.getMessage("wiremark.Root");
const Last = types.getMessage("wiremark.Last");
// By default it keeps the fields that `Last` lacks.
const skipping = { readUnknownFields: false };

module.exports = {
  lift: (value) => create(Root, lift(value)),
  lower,
  encodeOwn: (message) => toBinary(Root, message),
  decodeOwn: (data) => fromBinary(Root, data),
  encode: (value) => toBinary(Root, create(Root, lift(value))),
  decode: (data) => lower(fromBinary(Root, data)),
  peek: (data) => lowerLast(fromBinary(Last, data, skipping)),
  fromJson: (text) => lower(fromJsonString(Root, text, { registry: types })),
  toJson: (value) => toJsonString(Root, create(Root, lift(value)), { registry: types }),
};
