// Types that check JSON as they read it. Each has `read(json, path)`, which gives the plain value
// of what `parse` gave, and `write(value)`, which gives JSON text.
"use strict";
const v8 = require("node:v8");
const { fromDigits, toDigits } = require("./decimals.js");
const { isDate, isDecimal, isTime, isUuid } = require("./spellings.js");
const { kindOf, narrowed, parseTime, put } = require("./values.js");

// From Node 21, a reviver is given a number's source text without this flag.
if (process.versions.node.startsWith("20.")) {
  v8.setFlagsFromString("--harmony-json-parse-with-source");
}

/** A JSON number with all of its digits. */
class Numeral {
  constructor(text) {
    this.text = text;
  }
}

const parse = (text) =>
  JSON.parse(text, (key, json, { source }) =>
    typeof json === "number" ? new Numeral(source) : json,
  );

function check(holds, path, wanted) {
  if (!holds) throw new TypeError(`${path}: expected ${wanted}`);
}

const isObject = (json) => json !== null && Object.getPrototypeOf(json) === Object.prototype;
const quote = (value) => JSON.stringify(value);

const boolean = {
  read(json, path) {
    check(typeof json === "boolean", path, "true or false");
    return json;
  },
  write: String,
};

const textual = (wanted, isValid, toValue = String, write = quote) => ({
  read(json, path) {
    check(typeof json === "string" && isValid(json), path, wanted);
    return toValue(json);
  },
  write,
});

const string = textual("a string in valid Unicode", (text) => text.isWellFormed());

const enumeration = (symbols) =>
  textual(`one of ${symbols.map(quote).join(", ")}`, (text) => symbols.includes(text));

const uuid = textual("a UUID", isUuid);

const bytes = textual(
  "base64",
  (text) => /^[\w+/-]*={0,2}$/.test(text) && text.replace(/=+$/, "").length % 4 !== 1,
  (text) => Buffer.from(text, "base64"),
  (data) => quote(data.toString("base64")),
);

const date = textual("a date", isDate);

const ZONES = { required: "a zone and ", none: "no zone and ", any: "" };

/** A time as text, with up to `scale` digits after the second. `zone` is a key of ZONES. */
const timeText = (scale, zone, toValue, write) =>
  textual(
    `an RFC 3339 time with ${ZONES[zone]}at most ${scale} decimal places`,
    (text) => isTime(text, scale, zone),
    toValue,
    write,
  );

const timestamp = timeText(6, "required", parseTime, (time) => quote(time).replace(".000Z", "Z"));

const integer = (least, end) => ({
  read(json, path) {
    const value = json instanceof Numeral && /^-?\d+$/.test(json.text) ? BigInt(json.text) : NaN;
    check(value >= least && value < end, path, `an integer from ${least} to ${end - 1n}`);
    return narrowed(value);
  },
  write: String,
});

const int32 = integer(-(2n ** 31n), 2n ** 31n);
const uint32 = integer(0n, 2n ** 32n);
const int64 = integer(-(2n ** 63n), 2n ** 63n);
const uint64 = integer(0n, 2n ** 64n);

const float64 = {
  read(json, path) {
    // JSON has no number for these.
    if (["NaN", "Infinity", "-Infinity"].includes(json)) return Number(json);
    check(json instanceof Numeral && Number.isFinite(Number(json.text)), path, "a number");
    return Number(json.text);
  },
  write(value) {
    if (Object.is(value, -0)) return "-0.0";
    return Number.isFinite(value) ? String(value) : `"${value}"`;
  },
};

const float32 = {
  read(json, path) {
    const wide = float64.read(json, path);
    const value = Math.fround(wide);
    check(Number.isFinite(value) === Number.isFinite(wide), path, "a 32-bit float");
    return value;
  },
  write(value) {
    for (let digits = 1; digits <= 9 && value !== 0; digits++) {
      const short = Number(value.toPrecision(digits));
      if (Math.fround(short) === value) return float64.write(short);
    }
    return float64.write(value);
  },
};

const describeDecimal = (limits) =>
  limits ? `a decimal of precision ${limits.precision} and scale ${limits.scale}` : "a decimal";

/** A decimal in quotes. `limits` has its `precision` and `scale`, if the format sets them. */
const decimal = (limits) => textual(describeDecimal(limits), (text) => isDecimal(text, limits));

function withoutExponent(text) {
  const parts = /^(-?)(\d+)\.?(\d*)e([+-]?\d{1,3})$/i.exec(text);
  if (!parts) return text;
  const [, sign, whole, fraction, exponent] = parts;
  const point = whole.length + Number(exponent);
  const digits = "0".repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, "0");
  const rest = digits.slice(Math.max(0, point));
  return `${sign}${BigInt(digits.slice(0, Math.max(0, point)))}${rest && "."}${rest}`;
}

/** A decimal as a JSON number. `limits` has its `precision` and `scale`, if the format sets them. */
const decimalNumber = (limits) => ({
  read(json, path) {
    const digits = json instanceof Numeral ? withoutExponent(json.text) : "";
    check(isDecimal(digits, limits), path, describeDecimal(limits));
    return fromDigits(digits);
  },
  write: toDigits,
});

const list = (type) => ({
  read(json, path) {
    check(Array.isArray(json), path, "an array");
    return json.map((item, index) => type.read(item, `${path}[${index}]`));
  },
  write: (items) => `[${items.map((item) => type.write(item)).join(",")}]`,
});

const map = (type) => ({
  read(json, path) {
    check(isObject(json), path, "an object");
    const entries = Object.entries(json);
    for (const [key] of entries) check(key.isWellFormed(), path, "keys in valid Unicode");
    return Object.fromEntries(
      entries.map(([key, item]) => [key, type.read(item, `${path}.${key}`)]),
    );
  },
  write(value) {
    const members = Object.entries(value).map(([key, item]) => `${quote(key)}:${type.write(item)}`);
    return `{${members.join(",")}}`;
  },
});

/** A value that may be null, or a field that may be null or missing. */
const nullable = (type) => ({
  mayBeMissing: true,
  read: (json, path) => (json === null ? null : type.read(json, path)),
  write: (value) => (value == null ? "null" : type.write(value)),
});

/** A field that may be null or missing, and is not written if it is null. */
const optional = (type) => ({ ...nullable(type), unwritten: "null" });

/** A field that has the value of this JSON text if it is missing, and is then not written. */
const defaulted = (type, text) => ({ ...type, defaultText: text, unwritten: text });

/** A field whose key in JSON is not its property's name. */
const renamed = (key, type) => ({ ...type, key });

/** For a type that is defined further on. */
const lazy = (find) => ({
  read: (json, path) => find().read(json, path),
  write: (value) => find().write(value),
});

function record(types) {
  const fields = new Map(
    Object.entries(types).map(([name, type]) => [type.key ?? name, { name, type }]),
  );
  return {
    read(json, path) {
      check(isObject(json), path, "an object");
      const value = {};
      for (const [key, item] of Object.entries(json)) {
        const field = fields.get(key);
        if (!field) throw new TypeError(`${path}: unknown key ${quote(key)}`);
        put(value, field.name, field.type.read(item, `${path}.${key}`));
      }
      for (const [key, { name, type }] of fields) {
        if (Object.hasOwn(value, name) || type.mayBeMissing) continue;
        check(type.defaultText, path, `the key ${quote(key)}`);
        put(value, name, type.read(parse(type.defaultText), path));
      }
      return value;
    },
    write(value) {
      const members = [];
      for (const [key, { name, type }] of fields) {
        if (!Object.hasOwn(value, name) || value[name] === undefined) continue;
        const text = type.write(value[name]);
        if (text !== type.unwritten) members.push(`${quote(key)}:${text}`);
      }
      return `{${members.join(",")}}`;
    },
  };
}

/**
 * A record that is of the first variant whose first needed field it has. The format has no place
 * for a field of another variant.
 */
function withVariants(type, variants) {
  const keysOf = ({ needs, allows = [] }) => [...needs, ...allows];
  const varying = [...new Set(variants.flatMap(keysOf))];
  return {
    ...type,
    read(json, path) {
      const value = type.read(json, path);
      const present = varying.filter((key) => Object.hasOwn(value, key) && value[key] !== null);
      const variant = variants.find(({ needs }) => present.includes(needs[0])) ?? { needs: [] };
      const stray = present.find((key) => !keysOf(variant).includes(key));
      check(stray === undefined, path, `no ${quote(stray)} in a record of this variant`);
      const missing = variant.needs.find((key) => !present.includes(key));
      check(missing === undefined, path, `the key ${quote(missing)}`);
      return value;
    },
  };
}

/** A value of one of several types, by its kind of JSON value. */
const byKind = (types) => ({
  read(json, path) {
    const type = json !== null && types[json instanceof Numeral ? "number" : kindOf(json)];
    check(type, path, Object.keys(types).join(" or "));
    return type.read(json, path);
  },
  write: (value) => types[kindOf(value)].write(value),
});

/**
 * A value of the first type that fits, which is held in an object under that type's name. The JSON
 * may also be such an object.
 */
const firstOf = (types) => ({
  read(json, path) {
    const faults = [];
    for (const [name, type] of Object.entries(types)) {
      try {
        return { [name]: type.read(json, path) };
      } catch (error) {
        faults.push(error.message);
      }
    }
    const [name = Object.keys(types)[0], ...others] = isObject(json) ? Object.keys(json) : [null];
    if (!Object.hasOwn(types, name) || others.length > 0) throw new TypeError(faults.join(", or "));
    return { [name]: types[name].read(json[name] ?? null, `${path}.${name}`) };
  },
  write(value) {
    const name = Object.keys(types).find((each) => value[each] != null);
    return name === undefined ? "null" : types[name].write(value[name]);
  },
});

module.exports = {
  boolean,
  byKind,
  bytes,
  date,
  decimal,
  decimalNumber,
  defaulted,
  enumeration,
  firstOf,
  float32,
  float64,
  int32,
  int64,
  lazy,
  list,
  map,
  nullable,
  optional,
  parse,
  record,
  renamed,
  string,
  timeText,
  timestamp,
  uint32,
  uint64,
  uuid,
  withVariants,
};
