// What a codec may use to handle plain values.
"use strict";
const { copying, inPlace } = require("../convert.js");
const { isBare, lastKey, structKeys } = require("../keys.js");
const { fromDigits, toDigits } = require("./decimals.js");
const { sharedFile } = require("./shared.js");
const { largest } = require("./survey.js");
const times = require("./times.js");
const uuids = require("./uuids.js");
const {
  Instant,
  PreciseDate,
  asUnsigned,
  fromSeconds,
  narrowed,
  parseTime,
  toSeconds,
} = require("./values.js");

/** `encode`, given a copy of the value with these functions applied, each to its kind. */
function prepared(encode, functions) {
  const prepare = copying(functions).root;
  return prepare ? (value) => encode(prepare(value)) : encode;
}

/** `decode`, followed by these functions, each on its kind. */
const revived = (decode, functions) => followed(decode, inPlace(functions).root);
const revivedLast = (peek, functions) => followed(peek, inPlace(functions).last);
const followed = (read, revive) => (revive ? (data) => revive(read(data)) : read);

/** What a writer and its readers share outside the messages. */
function sharedState(name) {
  const file = sharedFile(name);
  let loads = 0;
  return {
    save: file.save,
    load() {
      loads++;
      return file.load();
    },
    /** `decode`, run again if it loaded the state in the middle of a message. */
    rereading: (decode) => (data) => {
      const before = loads;
      const value = decode(data);
      return loads === before ? value : decode(data);
    },
  };
}

const printInstant = ({ seconds, nanos }, { digits, step, separator, zone }) =>
  times.print(seconds, nanos, digits, step, separator, zone);

/** Whether an object with these keys can be a struct, and not only a map. */
const isStruct = (keys) => structKeys.some((known) => keys.every((key) => known.has(key)));

module.exports = {
  Instant,
  PreciseDate,
  asUnsigned,
  fromDigits,
  fromSeconds,
  isStruct,
  largest,
  lastKey,
  narrowed,
  packUuid: uuids.pack,
  parseInstant: times.parse,
  parseTime,
  prepared,
  printInstant,
  printUuid: uuids.print,
  revived,
  revivedLast,
  sharedState,
  toDigits,
  toSeconds,
  wrap: isBare ? (value) => ({ value }) : (value) => value,
  unwrap: isBare ? (wrapper) => wrapper.value : (value) => value,
};
