// Whether a text is a well-formed UUID, date, time or decimal.
"use strict";

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const DATE = /^(?!0000)\d{4}-(?:0[1-9]|1[0-2])-(?!00)\d\d$/;
const TIME = /^(.{10})[T ](?:[01]\d|2[0-3])(?::[0-5]\d){2}(?:\.(\d+))?(Z|[+-]\d\d:[0-5]\d)?$/i;
const SHORTEST_MONTH = 28;

const isUuid = (text) => UUID.test(text);

// A Date is slow to make, and would take February 30 for a day in March.
const isDate = (text) =>
  DATE.test(text) &&
  (Number(text.slice(-2)) <= SHORTEST_MONTH || new Date(text).toJSON()?.startsWith(text));

/** With up to `scale` digits after the second. `zone` is "required", "none" or "any". */
function isTime(text, scale, zone) {
  const [, day, fraction = "", offset] = TIME.exec(text) ?? [];
  const isZoneRight = zone !== (offset ? "none" : "required");
  return isDate(day) && isZoneRight && !/[1-9]/.test(fraction.slice(scale));
}

/** `limits` has its `precision` and `scale`, if the format sets them. */
function isDecimal(text, limits) {
  const [, whole, fraction = ""] = /^-?(\d+)(?:\.(\d+))?$/.exec(text) ?? [];
  if (whole === undefined || !limits) return whole !== undefined;
  const isShort = whole.replace(/^0+/, "").length <= limits.precision - limits.scale;
  return isShort && !/[1-9]/.test(fraction.slice(limits.scale));
}

module.exports = { isDate, isDecimal, isTime, isUuid };
