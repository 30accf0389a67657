"""Node's projects, used as their README says."""

import json
import subprocess

import fastavro
import pytest
from command import needs, wiremark, write_lines
from scaffold.projects import EXAMPLES, scaffolded

from wiremark.errors import InputError
from wiremark.languages.catalog import languages
from wiremark.languages.node.scaffold.modules import reached_modules
from wiremark.languages.node.toolchain.npm import cached_package

EVENTS = EXAMPLES / "events.jsonl"
CORE = ["avsc", "json", "msgpackr", "msgpackr+records", "protobufjs"]
AWKWARD = [
    [{"__proto__": 1, "constructor": "x", '*/ "\n': [1, "a", None], "1st": {"toString": 2**60}}],
    [{'*/ "\n': [2.5], "1st": {"toString": -1}, "value_of": True}],
]
ORDER = """syntax = "proto3";
package shop.v1;
import "common/money.proto";
import "google/protobuf/duration.proto";
import "google/protobuf/struct.proto";
import "google/protobuf/timestamp.proto";
import "google/protobuf/wrappers.proto";
message Order {
  enum State { STATE_UNSPECIFIED = 0; STATE_PAID = 4; }
  message Line { string SKU_code = 1; common.Money unit_price_2 = 2; }
  repeated Line lines = 1;
  State state = 2;
  oneof paid_by { string card_number = 3; google.protobuf.Int32Value points = 4; }
  google.protobuf.Int64Value serial = 5;
  google.protobuf.Duration took = 6;
  google.protobuf.Timestamp at = 7;
  google.protobuf.Struct extra = 8;
  map<int64, string> notes = 9;
  optional string to_string = 10;
}"""
MONEY = """syntax = "proto2";
package common;
message Money { required sint64 cents = 1; optional string currency = 2 [default = "EUR"]; }"""
ORDERS = [
    {
        "lines": [{"SKUCode": "a", "unitPrice2": {"cents": "-5"}}],
        "state": "STATE_PAID",
        "points": 0,
        "serial": str(2**60 + 1),
        "took": "1.500s",
        "at": "2026-03-14T09:00:00.000078Z",
        "extra": {"a": [1.5, None, {"b": "c"}]},
        "notes": {"-7": "x"},
        "toString": "",
    },
    {"cardNumber": "", "lines": [{"unitPrice2": {"cents": "0", "currency": "EUR"}}]},
]


@pytest.fixture(autouse=True)
def node():
    needs("node")


@pytest.fixture(scope="module")
def events(tmp_path_factory):
    needs("node")
    return scaffolded("node/protobufjs", tmp_path_factory.mktemp("wire"), EVENTS).build_and_test()


@pytest.fixture(scope="module")
def avro_events(tmp_path_factory):
    needs("node")
    return scaffolded("node/avsc", tmp_path_factory.mktemp("wire"), EVENTS).build_and_test()


def values(lines):
    return [json.loads(each) for each in lines.splitlines()]


def assert_round_trip(project, sample):
    lines = sample.read_bytes()
    assert values(project.decode(project.build_and_test().encode(lines))) == values(lines)


def evaluate(project, expression):
    """`lib` is the package."""
    script = f'const lib = require("./src/index.js"); console.log(JSON.stringify({expression}));'
    return json.loads(project.shell("node -", script.encode()))


def refusals(project, records):
    """What `encode` throws for each, or None."""
    attempt = "(it) => { try { lib.encode(it); } catch (error) { return error.message; } }"
    return evaluate(project, f"{json.dumps(records)}.map({attempt})")


def test_the_sample_comes_back_from_the_bytes_that_were_measured(events, tmp_path):
    measured = wiremark(
        "check", EVENTS, "--codec", events.codec.id, "--keep-bytes", output=tmp_path
    )
    records = events.encode(EVENTS.read_bytes())
    assert records == measured.kept_bytes(events.codec.id)
    assert values(events.decode(records)) == values(EVENTS.read_bytes())


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"extra": 1}, '$: unknown key "extra"'),
        ({"type": "logged_in"}, "$.type: expected one of"),
        ({"user_id": 2**31}, "$.user_id: expected an integer"),
        ({"event_id": "none"}, "$.event_id: expected a UUID"),
        ({"occurred_at": "2026-02-30T00:00:00Z"}, "$.occurred_at: expected an RFC 3339 time"),
        ({"occurred_at": "2026-02-03T00:00:00"}, "$.occurred_at: expected an RFC 3339 time with a"),
        ({"occurred_at": "0000-02-03T00:00:00Z"}, "$.occurred_at: expected an RFC 3339 time"),
        ({"unit_price": "1.005"}, "$.unit_price: expected a decimal"),
        ({"client": {"platform": "web"}}, '$.client: expected the key "app_version"'),
        ({"path": "/"}, '$: expected no "path"'),
    ],
)
def test_json_that_the_format_would_change_is_refused(events, change, said):
    good = values(EVENTS.read_bytes())[1]
    lines = f"{json.dumps(good)}\n{json.dumps(good | change)}\n"
    assert f"line 2: {said}" in events.convert("encode", lines.encode(), status=1).decode()


@pytest.mark.parametrize("name", ["events", "avro_events"])
def test_encode_refuses_what_the_idl_has_no_place_for(request, name):
    view, cart = values(EVENTS.read_bytes())[:2]
    changed = [cart | {"path": "/"}, view | {"currency": "EUR"}, cart | {"sku": None}]
    *said, symbol = refusals(
        request.getfixturevalue(name), [cart | {"path": None}, *changed, cart | {"type": "new"}]
    )
    assert said == [
        None,
        'a record of the variant "cart_updated" cannot have the field "path"',
        'a record of the variant "page_viewed" cannot have the field "currency"',
        'a record of no variant cannot have the field "quantity"',
    ]
    assert '"new"' in symbol


def test_json_lines_are_read_as_editors_save_them(events):
    lines = EVENTS.read_bytes().splitlines()[:3]
    saved = b"\xef\xbb\xbf" + b"\r\n\r\n".join(lines)
    assert values(events.decode(events.encode(saved))) == values(b"\n".join(lines))


def test_a_local_time_takes_no_zone_and_a_map_no_broken_key(tmp_path):
    records = [{"at": f"2026-03-14T09:00:{n % 60:02}", "by": {f"k{n}": 1}} for n in range(600)]
    project = scaffolded("node/json", tmp_path / "wire", write_lines(tmp_path / "a.jsonl", records))
    for change, said in [
        ({"at": "2026-03-14T09:00:00+02:00"}, b"$.at: expected an RFC 3339 time with no zone"),
        ({"by": {"\ud800": 1}}, b"$.by: expected keys in valid Unicode"),
    ]:
        lines = f"{json.dumps(records[0])}\n{json.dumps(records[0] | change)}"
        assert b"line 2: " + said in project.convert("encode", lines.encode(), status=1)


def test_a_wide_type_keeps_what_the_sample_lacked_and_the_readme_says_the_cost(tmp_path, events):
    sample = write_lines(tmp_path / "counts.jsonl", [{"count": 2**40}])
    project = scaffolded("node/json", tmp_path / "wire", sample)
    line = b'{"count":9007199254740993}\n'
    assert project.decode(project.encode(line)) == line
    said = "may differ from the benchmark's.** `hasBigints` is `true` in `src/codec.js`"
    assert said in (project.folder / "README.md").read_text()
    assert "hasBigints" not in (events.folder / "README.md").read_text()


def test_a_record_that_is_cut_short_is_refused(events):
    assert b"record 1: the input ends" in events.convert("decode", b"\0\0\0\5ab", status=1)


def test_a_new_enum_number_is_read_as_unspecified(events):
    (record,) = events.encode(EVENTS.read_bytes().partition(b"\n")[0])
    assert values(events.decode([record + b"\x10\x63"]))[0]["type"] == "unspecified"


def test_it_holds_nothing_of_the_benchmark(events):
    files = [each for each in events.folder.rglob("*.js*") if "node_modules" not in each.parts]
    text = "".join(each.read_text("utf-8") for each in files)
    unwanted = ["wiremark", "scaffold", "peek", "encoderInto", "PreciseDate", '"resolved"']
    assert [each for each in unwanted if each in text] == []


def test_a_format_of_text_symbols_reads_a_new_one_as_unspecified(tmp_path):
    project = scaffolded("node/json", tmp_path, EVENTS)
    newer = values(EVENTS.read_bytes())[0] | {"type": "logged_in"}
    assert values(project.decode([json.dumps(newer).encode()])) == [newer | {"type": "unspecified"}]


def test_avro_reads_a_newer_writer_with_its_schema(tmp_path):
    sample = write_lines(tmp_path / "taps.jsonl", [{"side": it} for it in ["left", "right"] * 300])
    project = scaffolded("node/avsc", tmp_path / "wire", sample).build_and_test()
    newer = json.loads(next((tmp_path / "wire" / "schema").glob("*.avsc")).read_text())
    newer["fields"][0]["type"]["symbols"].append("top")
    newer["fields"].append({"name": "count", "type": "int"})
    with (tmp_path / "newer.bin").open("wb") as file:
        fastavro.schemaless_writer(file, newer, {"side": "top", "count": 3})
    data = f"Buffer.from({list((tmp_path / 'newer.bin').read_bytes())})"
    read = evaluate(project, f"lib.decoderFor({json.dumps(newer)})({data})")
    assert read == {"side": "unspecified"}


def test_another_process_reads_bytes_by_the_shared_structures(tmp_path):
    project = scaffolded("node/msgpackr+records", tmp_path, shapes=["all-types"], keep_values=True)
    project.build_and_test()
    assert not list(project.folder.glob("*.shared.json"))
    # The first message makes the reader load the structures, and this one has bytes and times.
    line = (project.folder / "test" / "records.jsonl").read_bytes().splitlines()[2]
    first, second = values(project.decode(project.encode(line) * 2))
    assert first == second
    assert first["list_bytes"] == json.loads(line)["list_bytes"]


@pytest.mark.parametrize(
    "name", ["protobufjs", pytest.param("protobuf-es", marks=pytest.mark.conformance)]
)
def test_a_users_proto_is_read_as_protojson(tmp_path, name):
    (tmp_path / "common").mkdir()
    (tmp_path / "common" / "money.proto").write_text(MONEY)
    (tmp_path / "order.proto").write_text(ORDER)
    sample = write_lines(tmp_path / "orders.jsonl", ORDERS)
    given = {"schema_file": tmp_path / "order.proto", "keep_values": True}
    project = scaffolded(f"node/{name}", tmp_path / "wire", sample, **given)
    assert_round_trip(project, sample)
    order = evaluate(project, """lib.fromJson('{"cardNumber": "1"}')""")
    changed = [order | {"state": 7}, order | {"points": 2}, order | {"state": "PAID"}]
    assert refusals(project, changed) == [
        None,
        'only one of ["cardNumber","points"] may be set',
        '"PAID" is no symbol of its enum',
    ]


@pytest.mark.parametrize(
    "name",
    [
        "msgpackr",
        *(pytest.param(it, marks=pytest.mark.conformance) for it in ("avsc", "protobufjs")),
    ],
)
def test_awkward_keys_under_a_list_named_like_a_class(tmp_path, name):
    sample = write_lines(tmp_path / "buffers.jsonl", AWKWARD)
    project = scaffolded(f"node/{name}", tmp_path / "wire", sample)
    assert_round_trip(project, sample)
    assert "export type BufferRecord = " in (project.folder / "src" / "index.d.ts").read_text()


@pytest.mark.conformance
@pytest.mark.parametrize("name", CORE)
def test_every_type(tmp_path, name):
    scaffolded(f"node/{name}", tmp_path, shapes=["all-types"]).build_and_test()


def test_a_codec_that_goes_neither_way_is_refused(tmp_path):
    with pytest.raises(InputError, match="neither encodes nor decodes"):
        scaffolded("node/fast-json", tmp_path, EVENTS)


def test_only_what_the_entry_leads_to_is_kept():
    files = {
        "index.js": 'const { a, b } = require("./lib.js");\nexports.run = a;\n',
        "lib.js": 'const c = require("./c.js");\nconst a = 1;\nmodule.exports = { b: c.b, a };\n',
        "c.js": "exports.b = 2;\n",
    }
    kept = {name: "".join(it.split()) for name, it in reached_modules(files, "index.js").items()}
    assert kept == {
        "index.js": 'const{a,}=require("./lib.js");exports.run=a;',
        "lib.js": "consta=1;module.exports={a};",
    }


def test_the_printed_types_describe_the_sample(tmp_path):
    records = values(EVENTS.read_bytes())[:40]
    types = wiremark("schema", EVENTS, "--as", "node").stdout
    wrong = json.dumps(records[0] | {"user_id": "1"})
    (tmp_path / "sample.ts").write_text(
        f"{types}const all: Root[] = {json.dumps(records)};\n"
        f"// @ts-expect-error\nconst wrong: Root = {wrong};\n"
    )
    node = languages()["node"].require_toolchain()
    compiler = cached_package("typescript@5.9.3", node) / "bin" / "tsc"
    flags = ["--strict", "--noEmit", "--lib", "es5", "--skipLibCheck"]
    done = subprocess.run(
        [node.path, compiler, *flags, "sample.ts"], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 0, done.stdout


def test_encode_refuses_an_integer_that_protobuf_would_cut(events):
    view = values(EVENTS.read_bytes())[0]
    changed = [view | {"load_ms": each} for each in (2**31 - 1, 2**31, -(2**31) - 1, 1.5)]
    assert refusals(events, changed) == [
        None,
        *(f"int32 cannot hold {each['load_ms']}" for each in changed[1:]),
    ]


@pytest.mark.parametrize("name", ["events", "avro_events"])
def test_encode_refuses_a_text_that_it_would_write_as_another_value(request, name):
    cart = values(EVENTS.read_bytes())[1]
    wrong = [
        ("event_id", cart["event_id"][:-1], "a UUID"),
        ("event_id", cart["event_id"][:-1] + "g", "a UUID"),
        ("occurred_at", "2026-02-29T09:00:00.078Z", "a time that its field can hold"),
        ("occurred_at", "2026-03-14T09:00:00.078+0100", "a time that its field can hold"),
        ("occurred_at", "2026-03-14T09:00:00.0780000001Z", "a time that its field can hold"),
        ("unit_price", "1,50", "a decimal that its field can hold"),
    ]
    records = [cart | {key: text} for key, text, _ in wrong]
    leap_day = cart | {"occurred_at": "2028-02-29T09:00:00.078+01:00"}
    assert refusals(request.getfixturevalue(name), [leap_day, *records]) == [
        None,
        *(f"{text} is not {wanted}" for _, text, wanted in wrong),
    ]
