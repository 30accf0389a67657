// /// wiremark
// wire_format = "avro"
// core = true
// usual = true
// version = "5.7.9"
// dependencies = ["avsc@$version"]
// offers = ["own", "peek", "reuse"]
// unsafe = "it loops over any count that the bytes declare, even past their end, and has no limit to set"
// idl = "avro"
// ///
const { Type, types } = require("avsc");
const { lastSchema, lift, lower, lowerLast, rootSchema } = require("wiremark/mapping");
const { largest } = require("wiremark/plain");

const long = types.LongType.__with({
  fromBuffer(bytes) {
    const value = bytes.readBigInt64LE();
    return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  },
  toBuffer(value) {
    const bytes = Buffer.allocUnsafe(8);
    bytes.writeBigInt64LE(BigInt(value));
    return bytes;
  },
  fromJSON: BigInt,
  toJSON: Number,
  isValid: (value) => typeof value === "bigint" || Number.isInteger(value),
  compare: (a, b) => (a > b) - (a < b),
});

const isNumber = (schema) => ["int", "long", "float", "double"].includes(schema.type ?? schema);

function withBigints(schema, options) {
  if ((schema.type ?? schema) === "long") return long;
  // It would no longer see that a long and another number are ambiguous in a union.
  if (Array.isArray(schema) && schema.filter(isNumber).length > 1) {
    return new types.WrappedUnionType(schema, options);
  }
}

// avsc's own long refuses values past 2^53, and drops the sign of those below -2^52. A custom one
// is slower, so only data that needs it gets one.
const hasBigints = Math.max(largest.integer, largest.timestamp) > 2 ** 52;
// Without methods, records have only their fields, like the plain objects that they stand for.
const options = {
  registry: {},
  omitRecordMethods: true,
  ...(hasBigints && { typeHook: withBigints }),
};
const root = Type.forSchema(rootSchema, options);
const last = Type.forSchema(lastSchema, options);
let toLast;

// `toBuffer` would encode a record twice if it is over 1 KB, and takes no memory from Node's pool.
let scratch = Buffer.allocUnsafeSlow(1024);
function encodeOwn(record) {
  const end = root.encode(record, scratch);
  if (end < 0) {
    scratch = Buffer.allocUnsafeSlow(2 * (scratch.length - end));
    return encodeOwn(record);
  }
  const data = Buffer.allocUnsafe(end);
  scratch.copy(data, 0, 0, end);
  return data;
}

/** A `decode` for bytes that were written with another version of the schema. */
function decoderFor(writerSchema) {
  const resolver = root.createResolver(Type.forSchema(writerSchema, { ...options, registry: {} }));
  return (data) => lower(root.fromBuffer(data, resolver));
}

module.exports = {
  lift,
  lower,
  encodeOwn,
  decodeOwn: (data) => root.fromBuffer(data),
  encode: (value) => encodeOwn(lift(value)),
  decode: (data) => lower(root.fromBuffer(data)),
  decoderFor,
  peek: (data) => lowerLast(last.fromBuffer(data, (toLast ??= last.createResolver(root)), true)),
  encoderInto: (buffer) => (value) => root.encode(lift(value), buffer),
};
