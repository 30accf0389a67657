#!/usr/bin/env node
// Converts standard input between JSON lines and records, each after its length in 4 bytes.
"use strict";
const { pipeline } = require("node:stream/promises");
const { decode, encode, fromJson, toJson } = require("../src/index.js");

const LENGTH_BYTES = 4;
const NEWLINE = 0x0a;
const utf8 = new TextDecoder("utf-8", { fatal: true });

async function* lines(chunks) {
  let rest = Buffer.alloc(0);
  for await (const chunk of chunks) {
    rest = Buffer.concat([rest, chunk]);
    for (let end; (end = rest.indexOf(NEWLINE)) >= 0; rest = rest.subarray(end + 1)) {
      yield rest.subarray(0, end);
    }
  }
  yield rest;
}

async function* frames(chunks) {
  let rest = Buffer.alloc(0);
  for await (const chunk of chunks) {
    rest = Buffer.concat([rest, chunk]);
    while (rest.length >= LENGTH_BYTES) {
      const end = LENGTH_BYTES + rest.readUInt32BE();
      if (end > rest.length) break;
      yield rest.subarray(0, end);
      rest = rest.subarray(end);
    }
  }
  if (rest.length > 0) yield rest;
}

function lineToFrame(line) {
  const text = utf8.decode(line);
  if (text.trim() === "") return "";
  const data = encode(fromJson(text));
  const frame = Buffer.allocUnsafe(LENGTH_BYTES + data.length);
  frame.set(data, frame.writeUInt32BE(data.length));
  return frame;
}

function frameToLine(frame) {
  if (frame.length < LENGTH_BYTES || frame.length < LENGTH_BYTES + frame.readUInt32BE()) {
    throw new Error("the input ends inside it");
  }
  return `${toJson(decode(frame.subarray(LENGTH_BYTES)))}\n`;
}

function each(unit, convert) {
  return async function* (inputs) {
    let number = 0;
    for await (const input of inputs) {
      number++;
      let output;
      try {
        output = convert(input);
      } catch (error) {
        throw new Error(`${unit} ${number}: ${error.message}`, { cause: error });
      }
      yield output;
    }
  };
}

const commands = new Map([
  ["encode", [lines, each("line", lineToFrame)]],
  ["decode", [frames, each("record", frameToLine)]],
]);

const steps = commands.get(process.argv[2]);
if (steps && process.argv.length === 3) {
  pipeline(process.stdin, ...steps, process.stdout).catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
} else {
  console.error("usage: convert.js encode|decode < input > output");
  process.exitCode = 2;
}
