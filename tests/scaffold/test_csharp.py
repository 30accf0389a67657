"""C#'s scaffolds, and the types that `schema --as csharp` prints."""

import io
import json
import re
import shutil
import subprocess

import fastavro
import msgpack
import pytest
from command import needs, wiremark, write_lines
from scaffold.projects import EXAMPLES, scaffolded

from wiremark.errors import InputError, OutOfReachError
from wiremark.languages.catalog import all_codecs
from wiremark.languages.csharp import LANGUAGE, scaffold
from wiremark.languages.csharp.toolchain.dotnet import FRAMEWORK, Sdk

EVENTS = EXAMPLES / "events.jsonl"
FIRST = json.loads(EVENTS.read_text("utf-8").splitlines()[0])
# Keys that are keywords, names of the project's own code, or ends of a literal or a comment.
AWKWARD = [
    {
        "class": number,
        "own": "a" if number % 2 else None,
        "value": [None, 1.5],
        "type": {"stream": {"peek": True}, "mapping": {"last": number}},
        'a"b\\ */\n': "\u2028é",
        "": [[number], []],
        "mixed": [1, "one", [1], {"k": 1}][number % 4],
        "times": ["2026-01-02T03:04:05.120Z"],
        "prices": [["19.90"]],
    }
    for number in range(8)
]
MONEY = """
syntax = "proto3";
package shop.type;
option csharp_namespace = "Shop.Common";
message Money { sint64 units = 1; string currency_code = 2; }
"""
ORDER = """
syntax = "proto3";
package shop.orders.v1;
import "common/money.proto";
import "google/protobuf/duration.proto";
import "google/protobuf/wrappers.proto";
message Type { string types = 1; }
message Order {
  enum State { STATE_UNSPECIFIED = 0; STATE_PAID = 4; }
  message Line { string line = 1; shop.type.Money price = 2; }
  repeated Line lines = 1;
  State state = 2;
  oneof payment { string card_4x = 3; Type voucher = 4; }
  google.protobuf.UInt32Value count = 5;
  repeated google.protobuf.StringValue notes = 6;
  map<int32, google.protobuf.BytesValue> blobs = 7;
  google.protobuf.Duration wait = 8;
  optional int64 descriptor = 9;
}
"""
ORDERS = [
    {
        "lines": [{"line": "a", "price": {"units": "-5", "currencyCode": "EUR"}}],
        "state": "STATE_PAID",
        "card4x": "",
        "count": 0,
        "notes": ["", "b"],
        "blobs": {"-1": "AQI="},
        "wait": "1.500s",
        "descriptor": "0",
    },
    {"voucher": {"types": "t"}},
]


@pytest.fixture(autouse=True)
def _csharp():
    needs("csharp")


@pytest.fixture
def unformatted(monkeypatch):
    """For tests of the text alone, as the formatter takes seconds to start."""
    monkeypatch.setattr(scaffold, "format_whitespace", lambda *_: None)


def written(codec_id, folder, *arguments, **options):
    try:
        LANGUAGE.fetched(next(each for each in all_codecs() if each.id == codec_id))
    except OutOfReachError:
        pytest.skip(f"the registry of {codec_id} is out of reach")
    return scaffolded(codec_id, folder / "wire", *arguments, **options)


def built(*arguments, **options):
    return written(*arguments, **options).build_and_test()


def lines_of(records):
    return "".join(f"{json.dumps(each)}\n" for each in records).encode()


def parsed(lines):
    return [json.loads(each) for each in lines.splitlines()]


def own_code(project):
    paths = (each for each in project.folder.rglob("*.cs") if "Generated" not in each.parts)
    return "\n".join(each.read_text("utf-8") for each in paths)


def write_own_proto(folder):
    (folder / "common").mkdir()
    (folder / "common/money.proto").write_text(MONEY)
    (folder / "order.proto").write_text(ORDER)
    return {"schema_file": folder / "order.proto", "type_name": "Order"}


@pytest.fixture(scope="module")
def events(tmp_path_factory):
    needs("csharp")
    return built("csharp/system-text-json", tmp_path_factory.mktemp("events"), EVENTS)


def test_the_converter_gives_the_sample_back(events):
    sample = EVENTS.read_bytes()
    records = events.encode(sample)
    assert list(map(json.loads, records)) == parsed(events.decode(records)) == parsed(sample)


@pytest.mark.parametrize(
    "bad",
    [
        json.dumps(FIRST | {"extra": 1}).encode(),
        json.dumps(FIRST | {"type": "page_left"}).encode(),
        json.dumps(FIRST | {"client": None}).encode(),
        json.dumps({key: each for key, each in FIRST.items() if key != "user_id"}).encode(),
        b'{"path": "\xff"}',
    ],
    ids=["key", "symbol", "null", "missing", "utf-8"],
)
def test_the_converter_names_the_line_that_would_lose_data(events, bad):
    assert events.convert("encode", lines_of([FIRST]) + bad, status=1).startswith(b"line 2: ")


def test_the_converter_names_a_record_that_is_cut_short(events):
    assert events.convert("decode", b"\0\0\0\x09{}", status=1).startswith(b"record 1: ")


def test_a_newer_writers_symbol_is_the_unknown_one(events):
    newer = json.dumps(FIRST | {"type": "page_left"}).encode()
    assert parsed(events.decode([newer])) == [FIRST | {"type": "unspecified"}]


def test_dotnet_test_fails_if_a_value_changes(events, tmp_path):
    copy = type(events)(shutil.copytree(events.folder, tmp_path / "copy"), events.codec)
    (path,) = copy.folder.glob("src/*/EventCodec.cs")
    spoiled = "Spoiled(JsonSerializer.Deserialize(data, info));\n"
    spoiled += "static Model.Event Spoiled(Model.Event value) { value.UserId ^= 1; return value; }"
    path.write_text(path.read_text().replace("JsonSerializer.Deserialize(data, info);", spoiled))
    assert b"decoded.UserId is" in copy.shell("dotnet test >&2", status=1)


@pytest.mark.parametrize("name", ["protobuf", "avro", "messagepack", "protobuf-net", "newtonsoft"])
def test_nothing_of_the_worker_is_left(tmp_path, unformatted, name):
    code = own_code(scaffolded(f"csharp/{name}", tmp_path, EVENTS))
    ours = r"(?i:wiremark|sample|worker)|\b(Root|Last|Bare|Adapter|Peek|ICodec|EncodeReuse)\b"
    assert not re.findall(rf"{ours}|\b([fFME]|Lift|Lower|Type|held|own)\d+\b", code)
    assert not re.findall("NanosecondText|MixedConverter|Wrappers|ElementsConverter", code)
    assert "public class EventCodec\n" in code


def test_a_package_that_would_hide_a_class_is_bent(tmp_path, unformatted):
    project = scaffolded("csharp/protobuf", tmp_path, EVENTS, package="shop.system.v1")
    assert "namespace Shop.SystemData.V1;" in own_code(project)
    assert '"Shop.SystemData.V1.Proto"' in next(tmp_path.rglob("*.proto")).read_text()


@pytest.mark.parametrize(
    ("name", "options", "why"),
    [
        ("system-text-json", {"type_name": "Guid"}, "already has a type named Guid"),
        ("jil", {}, r"runs on \.NET 8"),
    ],
)
def test_what_would_not_build_is_refused(tmp_path, name, options, why):
    with pytest.raises(InputError, match=why):
        scaffolded(f"csharp/{name}", tmp_path, EVENTS, **options)


@pytest.mark.parametrize(
    "records",
    [AWKWARD, pytest.param([AWKWARD], marks=pytest.mark.conformance)],
    ids=["keys", "list"],
)
def test_the_printed_types_read_the_sample(tmp_path, records):
    sample = write_lines(tmp_path / "sample.jsonl", records)
    source = wiremark("schema", sample, "--as", "csharp").stdout
    assert "wiremark" not in source.lower()
    (tmp_path / "Types.cs").write_text(source, "utf-8")
    (tmp_path / "Main.cs").write_text(
        "using static System.Text.Json.JsonSerializer;\n"
        "foreach (var line in System.IO.File.ReadLines(args[0]))\n"
        "    System.Console.WriteLine(Serialize(Deserialize<Plain.Root>(line)));\n"
    )
    sdk = Sdk(LANGUAGE.require_toolchain())
    sdk.compile(tmp_path / "main.dll", sdk.runtime())
    framework = {"name": FRAMEWORK, "version": f"{sdk.major}.0.0"}
    settings = {
        "framework": framework,
        "configProperties": {"System.Globalization.Invariant": True},
    }
    (tmp_path / "main.runtimeconfig.json").write_text(json.dumps({"runtimeOptions": settings}))
    assert parsed(subprocess.check_output([sdk.host, tmp_path / "main.dll", sample])) == records


@pytest.mark.conformance
def test_a_users_proto_is_read_as_proto_json(tmp_path):
    sample = write_lines(tmp_path / "orders.jsonl", ORDERS)
    project = built("csharp/protobuf", tmp_path, sample, **write_own_proto(tmp_path))
    assert parsed(project.decode(project.encode(lines_of(ORDERS)))) == ORDERS


@pytest.mark.conformance
def test_avro_drops_nothing_and_reads_a_newer_schema(tmp_path):
    project = written("csharp/avro", tmp_path, EVENTS)
    (program,) = project.folder.glob("src/*.Converter/Program.cs")
    choice = 'File.Exists("writer") ? new EventCodec(File.ReadAllText("writer")) : new EventCodec()'
    program.write_text(program.read_text().replace("new EventCodec()", choice))
    project.build_and_test()
    schema = json.loads(next(tmp_path.glob("wire/schema/*.avsc")).read_text())
    (record,) = project.encode(lines_of([FIRST]))
    value = fastavro.schemaless_reader(io.BytesIO(record), schema, return_record_name=True)
    assert value["user_id"] == FIRST["user_id"]
    assert b"none of its kinds" in project.convert("encode", lines_of([FIRST | {"sku": "a"}]), 1)
    cart = parsed(EVENTS.read_bytes())[1] | {"unit_price": "1.999"}
    assert b"more than 2 digits" in project.convert("encode", lines_of([cart]), 1)

    schema["fields"][1]["type"]["symbols"].insert(0, "page_left")
    schema["fields"].insert(0, {"name": "added", "type": "string"})
    (project.folder / "writer").write_text(json.dumps(schema))
    newer = io.BytesIO()
    fastavro.schemaless_writer(newer, schema, value | {"type": "page_left", "added": "a"})
    assert parsed(project.decode([newer.getvalue()])) == [FIRST | {"type": "unspecified"}]


@pytest.mark.conformance
def test_messagepack_takes_a_newer_writers_symbol(tmp_path):
    project = built("csharp/messagepack", tmp_path, EVENTS)
    (record,) = project.encode(lines_of([FIRST]))
    newer = msgpack.packb(msgpack.unpackb(record) | {"type": "page_left"})
    assert parsed(project.decode([newer])) == [FIRST | {"type": "unspecified"}]
