// A codec as mitata would time it: reference.js MITATA OPERATION, in a copy of its build folder.
"use strict";
const fs = require("node:fs");
const floor = require("./floor.js");
const { survey } = require("./worker/survey.js");

const [mitata, operation] = process.argv.slice(2);
const SETTINGS = {
  min_cpu_time: 1e9,
  min_samples: 1,
  // By default it drops the two slowest samples, which may hold the long collections.
  samples_threshold: Infinity,
  // By default it collects garbage off the clock before it starts.
  gc: false,
  // Always in batches, or one slow first call would add a read of the clock to every call.
  warmup_threshold: Infinity,
  batch_threshold: Infinity,
  batch_samples: 64,
};

async function main() {
  const { do_not_optimize, measure } = await import(mitata);
  const value = floor.decode(fs.readFileSync(process.env.RECORD));
  // A codec chooses its settings by the records when it is loaded.
  survey([value]);
  const codec = require("./codec.js");
  const given = operation === "encode" ? value : Buffer.from(codec.encode(value));
  const call = codec[operation];
  const work = () => do_not_optimize(call(given));
  // Its own warm-up is three calls at most.
  await measure(work, { ...SETTINGS });
  console.log((await measure(work, { ...SETTINGS })).avg);
}

main();
