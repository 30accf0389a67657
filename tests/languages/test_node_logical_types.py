"""Node's conversions of the text of logical types, and its records in the sample's own spelling."""

import json
import random
import subprocess
from datetime import date
from decimal import Decimal
from uuid import UUID

import msgpack
import pytest
from command import codec_flags, needs, wiremark, write_lines
from in_process import loaded_worker, verdict_of
from logical_samples import WIDE_NUMBERS, events

from wiremark.data.logical import NANOS, nanoseconds, time_text
from wiremark.data.model import ROOT, Field, Optional, Scalar, Schema, Struct, Variant
from wiremark.data.read import load_sample
from wiremark.data.scalars import Spelling
from wiremark.languages.catalog import all_codecs, languages
from wiremark.languages.node.emit.plain import with_wire_keys

NODE = languages()["node"]
JSON_CODECS = ("node/json", "node/fast-json-stringify")
FIRST_SECOND, LAST_SECOND = -62_135_596_800, 253_402_300_799


@pytest.fixture(autouse=True)
def node():
    needs("node")


def mapped(module, function, rows):
    """What a JavaScript function gives for each row of arguments. `m` is the worker's module."""
    script = f"""const m = require(process.argv[1]);
        const rows = JSON.parse(require("node:fs").readFileSync(0));
        console.log(JSON.stringify(rows.map((row) => ({function})(...row))));"""
    command = [NODE.require_toolchain().path, "-e", script, NODE.folder / "worker" / module]
    ran = subprocess.run(command, input=json.dumps(rows).encode(), capture_output=True, check=True)
    return json.loads(ran.stdout)


def check(folder, text, *codecs):
    (sample := folder / "sample.jsonl").write_text(text)
    return wiremark("check", sample, *codec_flags(*codecs), "--keep-bytes", output=folder)


def test_dates_around_the_leap_day_of_every_year():
    marches = [date(year, 3, 1).toordinal() for year in range(1, 10_000)]
    ordinals = [*(day + step for day in marches for step in (-59, -1, 0, 305)), *range(1, 1500)]
    days = [each - date(1970, 1, 1).toordinal() for each in ordinals]
    texts = [date.fromordinal(each).isoformat() for each in ordinals]
    function = "(days, text) => [m.printDate(days), m.toDays(text)]"
    got = mapped("times.js", function, list(zip(days, texts, strict=True)))
    assert got == list(map(list, zip(texts, days, strict=True)))


def test_times_print_as_their_spelling_defines_and_parse_back():
    rng, rows, expected = random.Random(0), [], []
    for _ in range(5000):
        scale = rng.choice([0, 3, 6, 9])
        spelled = [rng.randrange(10), rng.choice([0, 1, 3, 6]), rng.choice("T ")]
        spelled.append(rng.choice(["Z", "+00:00", ""]))
        seconds = rng.choice([rng.randint(FIRST_SECOND, LAST_SECOND), rng.randint(-2, 2)])
        rest = rng.randrange(10**scale)
        count = seconds * 10**scale + rest - rest % 10 ** rng.randint(0, scale)
        rows.append([str(count), scale, *spelled])
        expected.append([time_text(count * 10 ** (9 - scale), Spelling(*spelled)), str(count)])
    function = """(count, scale, ...spelled) => {
        const held = Number.isSafeInteger(Number(count)) ? Number(count) : BigInt(count);
        const text = m.printCount(held, scale, ...spelled);
        return [text, String(m.toCount(text, scale))];
    }"""
    assert mapped("times.js", function, rows) == expected


def test_any_rfc_3339_text_is_parsed():
    ends = ["z", "", "-00:00", "+02:00", "-09:30", ".5+23:59", ".123456789000Z", ".000001"]
    texts = [f"1969-12-31t23:59:59{end}" for end in ends]
    got = mapped("times.js", "m.parse", [[each] for each in texts])
    assert [each["seconds"] * NANOS + each["nanos"] for each in got] == [*map(nanoseconds, texts)]


def test_decimals_keep_their_units_as_text_as_numbers_and_in_avros_bytes():
    rng, rows, expected = random.Random(0), [], []
    edges = [sign * 2**bits + step for bits in range(90) for sign in (1, -1) for step in (-1, 0)]
    for units in [*edges, *(rng.randrange(-(10**n), 10**n) for n in range(40) for _ in range(50))]:
        scale = rng.choice([0, 2, 9, 15, 30])
        text = format(Decimal(f"{units}E-{scale}"), "f")
        size = max(units, ~units).bit_length() // 8 + 1
        rows.append([text, scale])
        as_bytes = [units.to_bytes(each, signed=True).hex() for each in (size, 20)]
        expected.append([text, str(units), *as_bytes])
    function = """(text, scale) => {
        const units = m.toUnits(text, scale);
        const [fewest, fixed] = [m.unitsToBytes(units), m.unitsToBytes(units, 20)];
        const number = m.unitsAsNumber(m.unitsFromBytes(fixed), scale);
        return [
            m.unitsAsText(m.unitsFromBytes(fewest), scale),
            String(m.toUnits(number, scale)),
            fewest.toString("hex"),
            fixed.toString("hex"),
        ];
    }"""
    assert mapped("decimals.js", function, rows) == expected


def test_a_decimal_is_never_rounded_to_its_scale():
    function = "(value) => { try { return m.toUnits(value, 2); } catch (e) { return e.name; } }"
    rows = [["1.500"], [1.5], ["1.505"], [1.505]]
    assert mapped("decimals.js", function, rows) == [150, 150, "RangeError", "RangeError"]


def test_a_json_number_is_held_in_the_plainest_type_that_gives_its_value_back():
    types = {
        "19.90": "number",
        "0.00000000000000000000123": "number",
        "1000000000000000000000000": "number",
        "0.30000000000000004": "number",
        "72057594037927941": "bigint",
        "0.10000000000000001": "string",
        "12345678901234567.89": "string",
        "18446744073709551617": "string",
    }
    function = "(text) => [typeof m.fromDigits(text), m.toDigits(m.fromDigits(text))]"
    got = mapped("decimals.js", function, [[each] for each in types])
    assert [(name, Decimal(digits)) for name, digits in got] == [
        (name, Decimal(text)) for text, name in types.items()
    ]


def test_json_codecs_write_the_samples_order_its_nulls_and_its_numbers(tmp_path):
    lines = [
        '{"a":1,"b":"x","amount":2.5,"in":[{"p":1,"q":null}]}',
        '{"amount":72057594037927941,"b":null,"a":null,"in":[{"q":2,"p":1},{"p":1}]}',
        '{"a":null,"amount":3,"in":[],"odd":{"x\\"":1,"__proto__":{"k":1}}}',
        '{"amount":4,"in":[],"odd":{"__proto__":null,"x\\"":2}}',
    ]
    outcome = check(tmp_path, "\n".join(lines), *JSON_CODECS)
    assert [outcome.cells[each]["json_match"] for each in JSON_CODECS] == ["bytes", "values"]


def test_a_respelled_record_keeps_a_hidden_class_on_every_thread(tmp_path):
    (tmp_path / "fast.js").write_text(
        """// /// wiremark
// extends = "json"
// runtime_flags = ["--allow-natives-syntax"]
// ///
const { decode, encode } = require("./base.js");
const isFast = new Function("value", "return %HasFastProperties(value)");
exports.decode = decode;
exports.encode = (value) => {
  if (!isFast(value)) throw new Error("a hash table");
  if ((Object.keys(value)[0] === "k0") !== (value.k0 === 0)) throw new Error("not respelled");
  return encode(value);
};
"""
    )
    keys = [f"k{number}" for number in range(40)]
    records = [dict.fromkeys(keys, 0), dict.fromkeys(reversed(keys), 1)]
    sample = write_lines(tmp_path / "sample.jsonl", records)
    (codec,) = [each for each in all_codecs([tmp_path / "fast.js"]) if each.supplied]
    with loaded_worker(codec, load_sample([str(sample)]), tmp_path / "work") as worker:
        worker.ask("decode", "setup")
        worker.encode()
        worker.ask("decode", "threads", 2, "per-thread")
        worker.ask("decode", "race", len(records), worker.returned.name)
        assert verdict_of(worker, 2) == "exact"


@pytest.mark.parametrize("codec", ["node/msgpack+packed", "node/msgpackr+packed"])
def test_packed_messagepack_has_the_forms_that_typed_languages_write(tmp_path, codec):
    records = [each | {"big": 2**40} for each in events()]
    outcome = check(tmp_path, "\n".join(map(json.dumps, records)), codec)
    assert outcome.cells[codec]["verdict"] == "exact"
    for record, data in zip(records, outcome.kept_bytes(codec), strict=True):
        read = msgpack.unpackb(data)
        assert msgpack.packb(read["seen"]) in data
        assert read["id"] == UUID(record["id"]).bytes
        assert read["traced"].to_unix_nano() == nanoseconds(record["traced"])
        assert (read["type"], read.get("due")) == (record["type"], record.get("due"))
        assert type(read["big"]) is int


def test_packed_messagepack_writes_a_decimal_number_as_its_digits(tmp_path):
    outcome = check(tmp_path, WIDE_NUMBERS, "node/msgpackr+packed")
    assert outcome.cells["node/msgpackr+packed"]["verdict"] == "exact"
    first = msgpack.unpackb(outcome.kept_bytes("node/msgpackr+packed")[0])
    assert first["all"] == ["2.5", "72057594037927941", "3"]


def test_a_renamed_key_stays_in_its_variant():
    (header,) = [each.header for each in all_codecs() if each.id == "node/msgpackr"]
    fields = tuple(Field(key, Optional(Scalar.I32)) for key in ("__proto__", "b"))
    variant = Variant("one", ("__proto__", "b"), ("__proto__",))
    root = with_wire_keys(Schema({ROOT: Struct(fields, variants=(variant,))}), header).root
    assert root.variants[0].marker == root.fields[0].key != "__proto__"
    assert root.common_fields == []
