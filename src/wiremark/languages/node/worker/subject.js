// One codec's operations on the loaded records, with the inputs that each needs.
"use strict";
const fs = require("node:fs");
const floor = require("../floor.js");
const layout = require("../layout.json");
const { readFrames } = require("./bytes.js");
const { marked } = require("./marked.js");
const { respelled } = require("./respelling.js");
const { survey } = require("./survey.js");
const { Loop } = require("./timing.js");

// Loaded now, so that wiremark's own helpers are no part of a codec's cold start.
require("wiremark/plain");

// Some libraries ask for room for the worst case before they write.
const BUFFER_TIMES = 8;
const BUFFER_SPARE = 1 << 16;
// It is there when the bytes are of another version of the schema.
const WRITER_SCHEMA = "writer.avsc";
const CODEC_MODULE = /\/node_modules\/.*js$|\/(codec|base|partner|json-schema)\.js$/;

class Subject {
  /** `lacks` names the directions that come from the codec's partner. */
  constructor(lacks) {
    this.lacks = lacks;
    this.loops = new Map();
    this.readers = new Map();
    // The record that is to blame if something throws.
    this.current = null;
  }

  load(path, shareStrings) {
    this.records = respelled(this.each(floor.decode, readFrames(path)), path);
    if (shareStrings) sharingStrings(this.records, new Map());
    survey(this.records);
    if (this.codec) this.setUp();
  }

  setUp() {
    this.codec = this.newCodec();
  }

  /** Many a library keeps its state in its modules, so those are loaded anew too. */
  newCodec() {
    for (const path of Object.keys(require.cache)) {
      if (CODEC_MODULE.test(path)) delete require.cache[path];
    }
    const codec = { ...require("../codec.js") };
    for (const direction of this.lacks) codec[direction] = require("../partner.js")[direction];
    if (codec.decoderFor && fs.existsSync(WRITER_SCHEMA)) {
      codec.decode = codec.decoderFor(JSON.parse(fs.readFileSync(WRITER_SCHEMA)));
    }
    return codec;
  }

  /** All results are held before any is looked at, so that a reused one shows. */
  each(call, inputs) {
    const results = [];
    for (this.current = 0; this.current < inputs.length; this.current++) {
      results.push(call(inputs[this.current]));
    }
    this.current = null;
    return results;
  }

  /** Each in a Buffer that no library has seen. */
  written(encode, values) {
    return this.each(copied, this.each(encode, values));
  }

  /** A loop outlives its inputs, and keeps the code that V8 made for it. */
  feed(operation, call, inputs) {
    if (this.loops.get(operation)?.call !== call) {
      this.loops.set(operation, new Loop(operation, call, inputs));
    }
    Object.assign(this.loops.get(operation), { inputs, at: 0 });
  }

  loop(operation) {
    if (!this.loops.has(operation)) throw new Error(`${operation} is not prepared`);
    return this.loops.get(operation);
  }

  encode() {
    this.encoded = this.written(this.codec.encode, this.records);
    this.feed("encode", this.codec.encode, this.records);
    this.feed("decode", this.codec.decode, this.encoded);
    return this.encoded;
  }

  decode(frames) {
    return this.marked(this.each(checked(this.codec.decode), frames), layout.root);
  }

  marked(values, type) {
    return this.each((value) => marked(value, type), values);
  }

  prepare(offer) {
    const prepare = { own: this.own, peek: this.peek, reuse: this.reuse }[offer];
    if (!prepare) throw new Error(`a Node codec cannot offer ${offer}`);
    this.readers.set(offer, prepare.call(this));
  }

  check(offer) {
    return this.readers.get(offer)();
  }

  own() {
    const { lift, lower, encodeOwn, decodeOwn } = this.codec;
    const owns = this.each(lift, this.records);
    const written = this.written(encodeOwn, owns);
    this.feed("encode-own", encodeOwn, owns);
    this.feed("decode-own", decodeOwn, written);
    return () => this.marked(this.each(lower, this.each(checked(decodeOwn), written)), layout.root);
  }

  peek() {
    this.feed("peek", this.codec.peek, this.encoded);
    return () => this.marked(this.each(checked(this.codec.peek), this.encoded), layout.last);
  }

  reuse() {
    const longest = this.encoded.reduce((most, data) => Math.max(most, data.length), 0);
    const buffer = Buffer.alloc(BUFFER_TIMES * longest + BUFFER_SPARE);
    // A codec of its own, or `encode` might go on writing to this buffer.
    const encode = this.newCodec().encoderInto(buffer);
    const write = (record) => copied(buffer.subarray(0, encode(record)));
    const written = this.each(write, this.records);
    this.feed("encode-reuse", encode, this.records);
    return () => this.decode(written);
  }

  /** The marked form of this many round trips. */
  roundTrips(count) {
    const { encode, decode } = this.codec;
    const records = Array.from({ length: count }, (_, i) => this.records[i % this.records.length]);
    const values = this.each((record) => decode(copied(encode(record))), records);
    return this.marked(values, layout.root);
  }
}

function copied(data) {
  if (!(data instanceof Uint8Array)) throw new TypeError(`it encoded to ${typeof data}, not bytes`);
  return Buffer.from(data);
}

/** A timed loop reads the same bytes many times, so a decoder must leave them as they were. */
function checked(decode) {
  return (data) => {
    const before = Buffer.from(data);
    const value = decode(data);
    if (before.equals(data)) return value;
    throw new Error(
      "the decoder changed its input, which must serve again: give the library a copy",
    );
  };
}

function sharingStrings(value, seen) {
  if (typeof value === "string") {
    if (!seen.has(value)) seen.set(value, value);
    return seen.get(value);
  }
  if (typeof value === "object" && value !== null && !Buffer.isBuffer(value)) {
    for (const key of Object.keys(value)) value[key] = sharingStrings(value[key], seen);
  }
  return value;
}

module.exports = { Subject };
