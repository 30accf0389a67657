// Between the plain value of a google.protobuf.Struct and the JSON object that it stands for.
"use strict";
const { mapValues } = require("./values.js");

const toJsonObject = (struct) => mapValues(struct.fields ?? {}, toJsonValue);
const fromJsonObject = (object) => ({ fields: mapValues(object, fromJsonValue) });

function toJsonValue(value) {
  if (value.structValue) return toJsonObject(value.structValue);
  if (value.listValue) return (value.listValue.values ?? []).map(toJsonValue);
  return value.numberValue ?? value.stringValue ?? value.boolValue ?? null;
}

function fromJsonValue(json) {
  if (json === null) return { nullValue: "NULL_VALUE" };
  if (typeof json === "number") return { numberValue: json };
  if (typeof json === "string") return { stringValue: json };
  if (typeof json === "boolean") return { boolValue: json };
  if (Array.isArray(json)) return { listValue: { values: json.map(fromJsonValue) } };
  return { structValue: fromJsonObject(json) };
}

module.exports = { fromJsonObject, toJsonObject };
