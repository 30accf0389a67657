// /// wiremark
// wire_format = "json"
// core = true
// usual = true
// logical_types = true
// note = "it keeps an integer past 2^53 only by a slow reviver; a bare JSON.parse rounds it"
// keys.bare = ["root", "mixed"]
// ///
const { largest, parseTime, prepared, revived } = require("wiremark/plain");

// Keeping bigints is several times slower, so it is done only for data that has them.
const hasBigints = largest.integer >= 2 ** 53;

// A bigint is written as a marked string, and then unquoted. Node 20's JSON.rawJSON garbles text.
const mark = hasBigints && crypto.randomUUID();
const marked = new RegExp(`"${mark}(-?\\d+)"`, "g");
if (hasBigints) {
  BigInt.prototype.toJSON = function () {
    return mark + this;
  };
}
const toBytes = (text) => Buffer.from(hasBigints ? text.replace(marked, "$1") : text);

const encode = prepared((value) => toBytes(JSON.stringify(value)), {
  bytes: (data) => data.toString("base64"),
});

const keepDigits = (key, value, { source }) =>
  Number.isInteger(value) && !Number.isSafeInteger(value) && /^-?\d+$/.test(source)
    ? BigInt(source)
    : value;
const parse = hasBigints ? (text) => JSON.parse(text, keepDigits) : JSON.parse;
const revivers = {
  bytes: (text) => Buffer.from(text, "base64"),
  timestamp: parseTime,
  // A large float may be written in digits alone.
  ...(hasBigints && { f32: Number, f64: Number }),
};

const decode = revived((data) => parse(data.toString()), revivers);

module.exports = { encode, decode, parse, revivers, toBytes };
