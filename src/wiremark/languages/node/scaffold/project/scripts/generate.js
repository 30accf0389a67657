// Writes src/schema.json, protobufjs's own form of a .proto: generate.js FOLDER FILE
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const protobuf = require("protobufjs");

const [folder, file] = process.argv.slice(2);
const root = new protobuf.Root();
// As for protoc, an import is relative to the folder and not to the file that has it.
root.resolvePath = (origin, target) =>
  target.startsWith("google/protobuf/")
    ? require.resolve(`protobufjs/${target}`)
    : path.join(folder, target);
root.loadSync(file);

const output = path.join(__dirname, "..", "src", "schema.json");
fs.writeFileSync(output, `${JSON.stringify(root, null, 2)}\n`);
