// The Node worker: main.js [DIRECTION THAT THE CODEC LACKS]... See docs/worker-protocol.md.
"use strict";
const fs = require("node:fs");
const v8 = require("node:v8");
const { readFrames, writeFrames } = require("./bytes.js");
const { Subject } = require("./subject.js");
const { Team } = require("./threads.js");
const timing = require("./timing.js");

const [STDIN, STDOUT] = [0, 1];
const lacks = process.argv.slice(2);
const subject = new Subject(lacks);
let loaded, team;

const commands = {
  load(path, share) {
    loaded = { path, shareStrings: share === "1" };
    subject.load(path, loaded.shareStrings);
    return { records: subject.records.length };
  },
  setup: () => subject.setUp(),
  cold() {
    const start = timing.now();
    subject.setUp();
    const data = subject.codec.encode(subject.records[0]);
    subject.codec.decode(Buffer.isBuffer(data) ? data : Buffer.from(data));
    return { ns: timing.now() - start };
  },
  describe: () => ({
    runtime: `Node ${process.versions.node}, V8 ${process.versions.v8}`,
    collector: `generational, heap up to ${Math.round(v8.getHeapStatistics().heap_size_limit / 2 ** 20)} MB`,
  }),
  encode: (path) => writeFrames(path, subject.encode()),
  decode: (source, path) => writeFrames(path, subject.decode(readFrames(source))),
  prepare: (offer) => subject.prepare(offer),
  check: (offer, path) => writeFrames(path, subject.check(offer)),
  time: (operation, count) => ({ ns: timing.time(subject.loop(operation), Number(count)) }),
  allocation(operation, count) {
    const bytes = timing.allocation(subject.loop(operation), Number(count));
    return Number.isNaN(bytes) ? {} : { bytes };
  },
  calls: (operation, count, collect) =>
    timing.calls(subject.loop(operation), Number(count), collect === "1"),
  async threads(count) {
    team = await Team.start(Number(count), { lacks, ...loaded });
  },
  async parallel(operation, count) {
    const start = timing.now();
    await team.ask({ operation, count: Number(count) });
    return { ns: timing.now() - start };
  },
  async race(count, path) {
    writeFrames(path, (await team.ask({ count: Number(count) })).flat());
  },
};

async function answer([command, ...words]) {
  subject.current = null;
  try {
    if (!Object.hasOwn(commands, command)) throw new Error(`unknown command ${command}`);
    return line("@ok", (await commands[command](...words)) ?? {});
  } catch (error) {
    console.error(error);
    const blame = subject.current === null ? {} : { record: subject.current };
    // The log has the modules that led to one that is missing.
    const [message] = String(error).split("\nRequire stack:");
    return line("@error", { message, ...blame });
  }
}

function line(status, fields) {
  const pairs = Object.entries(fields).map(([key, value]) => `${key}=${value}`);
  return `${[status, ...pairs.map((pair) => pair.replace(/\s+/g, " "))].join("\t")}\n`;
}

// Reads block. An idle event loop would collect garbage between slices, at no cost to the codec.
function* lines() {
  const chunk = Buffer.alloc(4096);
  let pending = "";
  for (let size; (size = fs.readSync(STDIN, chunk)) > 0;) {
    const parts = (pending + chunk.toString("utf8", 0, size)).split("\n");
    pending = parts.pop();
    yield* parts;
  }
}

function send(text) {
  for (let data = Buffer.from(text); data.length > 0;) {
    try {
      data = data.subarray(fs.writeSync(STDOUT, data));
    } catch (error) {
      // Starting a thread makes standard output non-blocking.
      if (error.code !== "EAGAIN") throw error;
    }
  }
}

async function main() {
  for (const command of lines()) send(await answer(command.split(" ")));
  process.exit(0);
}

main();
