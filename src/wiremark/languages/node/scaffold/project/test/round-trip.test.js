"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");

// scaffold: only with sharedState
{
  // The test's records must not use up the structures that real ones share.
  const folder = fs.mkdtempSync(path.join(require("node:os").tmpdir(), "structures-"));
  process.env.SHARED_STRUCTURES_DIR = folder;
  process.on("exit", () => fs.rmSync(folder, { recursive: true }));
}

const { decode, encode, fromJson, toJson } = require("../src/index.js");

const text = fs.readFileSync(path.join(__dirname, "records.jsonl"), "utf8");
const lines = text.trimEnd().split("\n");

/** Without what a format need not keep: a class, a number's type, and a null or empty field. */
function comparable(value) {
  if (typeof value === "number" || typeof value === "bigint") return String(value);
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Date || Buffer.isBuffer(value)) return value;
  if (Array.isArray(value)) return value.map(comparable);
  const fields = Object.entries(value).map(([key, item]) => [key, comparable(item)]);
  return Object.fromEntries(fields.filter(([, item]) => !isEmpty(item)));
}

function isEmpty(item) {
  if (item == null) return true;
  return typeof item === "object" && !(item instanceof Date) && Object.keys(item).length === 0;
}

test("each record is the same after encode and decode", () => {
  const records = lines.map((line) => fromJson(line));
  const written = records.map((record) => encode(record));
  const read = written.map((data) => decode(Buffer.from(data)));
  assert.deepEqual(comparable(read), comparable(records));
});

test("each record is the same after toJson and fromJson", () => {
  const records = lines.map((line) => fromJson(line));
  const read = records.map((record) => fromJson(toJson(record)));
  assert.deepEqual(comparable(read), comparable(records));
});
