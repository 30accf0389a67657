"""C++ projects: what they build and convert, what is left out of them, and what is refused."""

import json
import re
import subprocess

import msgpack
import pytest
from command import needs, wiremark, write_lines
from scaffold.projects import EXAMPLES, Project, scaffolded

from wiremark.errors import InputError
from wiremark.languages.catalog import all_codecs, languages, usual_json_codec
from wiremark.languages.cpp.emit import keywords
from wiremark.request.inputs import Inputs
from wiremark.scaffolding.projects import write_projects
from wiremark.system.tools import FLATC, PROTOC, require, require_libraries

EVENTS = EXAMPLES / "events.jsonl"
AWKWARD = {
    **dict.fromkeys(["class", "descriptor", "import", "value", "table", "builder", "key"], 1),
    **dict.fromkeys(["worker::x", "plain", "Root", "*/ \\", 'a"\nb', "??/", "温度", ""], "text"),
    "codec": {"support": [True], "mapping": 1.5},
    "tree": {"field": {"lift": 2}},
}
ORDER = """syntax = "proto3";
package shop.public;
import "common/money.proto";
import "google/protobuf/duration.proto";
import "google/protobuf/timestamp.proto";
import "google/protobuf/wrappers.proto";
message Order {
  enum State { NEW = 0; delete = 4; }
  message Line { string SKU = 1; common.Money price = 2; }
  message Swap { uint32 class = 1; }
  State state = 1;
  repeated Line lines = 2;
  oneof payer { string email = 3; Swap swap = 4; }
  google.protobuf.Int64Value points = 5;
  google.protobuf.Duration wait = 6;
  google.protobuf.Timestamp at = 7;
  map<int32, State> byStep = 8;
  repeated State history = 9;
  bytes descriptor = 10;
}
"""
MONEY = 'syntax = "proto3"; package common; message Money { sint64 cents = 1; }'
ORDERS = [
    {
        "state": "delete",
        "lines": [{"SKU": "a", "price": {"cents": "-5"}}],
        "swap": {"class": 4000000000},
        "points": "0",
        "wait": "1.500s",
        "at": "2026-01-02T03:04:05Z",
        "byStep": {"-1": "delete"},
        "history": ["NEW", "delete"],
        "descriptor": "AAE=",
    },
    {"email": ""},
]
READER = """#include <iostream>
#include "types.h"
int main() {
  for (std::string line; std::getline(std::cin, line);) {
    std::cout << nlohmann::json(nlohmann::json::parse(line).get<plain::Root>()) << '\\n';
  }
}
"""


@pytest.fixture(autouse=True)
def _needs_cpp():
    needs("cpp")


def lines_of(records):
    return "".join(json.dumps(each) + "\n" for each in records).encode()


def values_of(lines):
    return [json.loads(line) for line in lines.splitlines()]


def code_of(project):
    files = (each for each in project.folder.rglob("*") if each.is_file())
    return {each.name: each.read_text("utf-8") for each in files if each.suffix != ".jsonl"}


def assert_round_trip(project, records):
    lines = lines_of(records)
    assert values_of(project.build_and_test().decode(project.encode(lines))) == records


@pytest.fixture(scope="module")
def events(tmp_path_factory):
    needs("cpp")
    return scaffolded("cpp/msgpack", tmp_path_factory.mktemp("wire"), EVENTS).build_and_test()


def test_the_sample_comes_back_and_python_reads_its_bytes(events):
    lines = EVENTS.read_bytes()
    records = events.encode(lines)
    assert values_of(events.decode(records)) == values_of(lines)
    assert msgpack.unpackb(records[0])["client"] == values_of(lines)[0]["client"]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"extra": 1}, "$.extra: unknown key"),
        ({"type": "invented"}, "$.type"),
        ({"user_id": 2**31}, "$.user_id"),
        ({"user_id": 1.5}, "$.user_id"),
        ({"occurred_at": "2026-03-14T09:00:00.0781Z"}, "$.occurred_at"),
        ({"occurred_at": "2026-02-30T09:00:00.078Z"}, "$.occurred_at"),
        ({"deliver_by": "2026-13-01"}, "$.deliver_by"),
        ({"total": "1.005"}, "more digits"),
    ],
)
def test_json_that_would_lose_data_is_refused_with_its_line(events, change, said):
    first = values_of(EVENTS.read_bytes())[0]
    error = events.convert("encode", lines_of([first, first | change]), status=1).decode()
    assert error.startswith("line 2: ")
    assert said in error


def test_a_cut_record_is_named(events):
    assert b"record 1: " in events.convert("decode", b"\xff\xff\xff\xff\x80", status=1)


def test_a_symbol_of_a_newer_writer_is_the_unknown_member(events):
    record = msgpack.unpackb(events.encode(EVENTS.read_bytes())[0]) | {"type": "invented"}
    assert values_of(events.decode([msgpack.packb(record)]))[0]["type"] == "unspecified"


@pytest.mark.parametrize("codec", ["cpp/protobuf", "cpp/rapidjson"])
def test_a_project_has_nothing_of_the_benchmark_or_of_types_that_it_lacks(tmp_path, codec):
    sample = write_lines(tmp_path / "points.jsonl", [{"x": 1, "label": "a"}])
    code = code_of(scaffolded(codec, tmp_path / "wire", sample))
    unwanted = "wiremark|worker|floor|peek|reuse|Last|Adapter|Root|Uuid|Decimal|Timestamp|is_bare"
    assert {
        name: found for name, text in code.items() if (found := re.findall(unwanted, text))
    } == {}
    assert "struct Point {" in code["types.h"]
    assert re.search(r"find_package\(\w+ [\d.]+ EXACT", code["CMakeLists.txt"])


@pytest.mark.parametrize(
    ("codec", "record", "package", "said"),
    [
        ("cpp/msgpack", {"a": 1}, "time.v1", "the name time"),
        ("cpp/msgpack", {"a": 1}, "shop.std.v1", "the name std"),
        ("cpp/protobuf", {"errno": 1}, "shop.v1", "the name errno"),
        ("cpp/protobuf", {"rows": [1], "rows_size": 1}, "shop.v1", "rows and rows_size"),
    ],
)
def test_a_name_that_cannot_compile_is_refused(tmp_path, codec, record, package, said):
    sample = write_lines(tmp_path / "s.jsonl", [record])
    with pytest.raises(InputError, match=said):
        scaffolded(codec, tmp_path / "wire", sample, package=package)


def test_schema_as_cpp_reads_the_sample_by_itself(tmp_path):
    (tmp_path / "types.h").write_text(wiremark("schema", EVENTS, "--as", "cpp").stdout)
    (tmp_path / "reader.cpp").write_text(READER)
    headers = require_libraries(tuple(usual_json_codec("cpp").dependencies)) / "include"
    compiler = languages()["cpp"].require_toolchain().path
    subprocess.run([compiler, "-std=c++17", f"-I{headers}", "reader.cpp"], cwd=tmp_path, check=True)
    lines = EVENTS.read_bytes()
    assert values_of(subprocess.check_output(tmp_path / "a.out", input=lines)) == values_of(lines)


@pytest.mark.conformance
def test_the_generators_bend_the_names_that_we_expect(tmp_path):
    names = sorted((keywords.RESERVED | keywords.PROTOC_FIELDS | keywords.FLATC_FIELDS) - {"NULL"})
    fields = "".join(f"int32 {name} = {number};" for number, name in enumerate(names, 1))
    (tmp_path / "a.proto").write_text(f'syntax = "proto3"; message M {{ {fields} }}')
    (tmp_path / "a.fbs").write_text(f"table T {{ {''.join(f'{n}: int;' for n in names)} }}")
    subprocess.run([require(PROTOC).path, "--cpp_out=.", "a.proto"], cwd=tmp_path, check=True)
    subprocess.run([require(FLATC).path, "--cpp", "a.fbs"], cwd=tmp_path, check=True)
    proto, fbs = ((tmp_path / each).read_text() for each in ("a.pb.h", "a_generated.h"))
    for name in names:
        assert f" set_{keywords.bent(name, keywords.PROTOC_FIELDS)}(" in proto
        assert f" add_{keywords.bent(name, keywords.FLATC_FIELDS)}(" in fbs


@pytest.mark.conformance
@pytest.mark.parametrize("codec", ["cpp/protobuf", "cpp/flatbuffers", "cpp/simdjson"])
def test_awkward_keys_in_a_list_at_the_root(tmp_path, codec):
    records = [[AWKWARD], [AWKWARD, AWKWARD]]
    sample = write_lines(tmp_path / "s.jsonl", records)
    project = scaffolded(
        codec, tmp_path / "wire", sample, package="worker.plain", type_name="Codec"
    )
    assert_round_trip(project, records)


@pytest.mark.conformance
def test_the_users_own_proto(tmp_path):
    (tmp_path / "common").mkdir()
    (tmp_path / "common/money.proto").write_text(MONEY)
    (schema := tmp_path / "order.proto").write_text(ORDER)
    sample = write_lines(tmp_path / "s.jsonl", ORDERS)
    project = scaffolded("cpp/protobuf", tmp_path / "wire", sample, schema_file=schema)
    assert_round_trip(project, ORDERS)
    assert b"line 1: " in project.convert("encode", b'{"extra":1}\n', status=1)
    too_fine = b'{"at":"2026-01-02T03:04:05.000000001Z"}\n'
    assert b"at.nanos" in project.convert("encode", too_fine, status=1)


@pytest.mark.conformance
@pytest.mark.parametrize("name", ["protobuf", "flatbuffers", "boost-json", "cereal-binary"])
def test_a_reader_takes_the_new_symbols_of_a_later_schema(tmp_path, name):
    def project(symbols):
        records = [{"level": symbol, "n": n} for n in range(100) for symbol in symbols]
        sample = write_lines(tmp_path / "logs.jsonl", records)
        return scaffolded(f"cpp/{name}", tmp_path / str(len(symbols)), sample).build_and_test()

    older, newer = project(["high", "low"]), project(["high", "low", "mid", "top"])
    written = newer.encode(lines_of({"level": each, "n": 1} for each in ("low", "mid", "top")))
    levels = [each["level"] for each in values_of(older.decode(written))]
    assert levels == ["low", "unspecified", "unspecified"]


@pytest.mark.conformance
def test_a_record_of_two_kinds_is_not_cut_down_to_one(tmp_path):
    project = scaffolded("cpp/protobuf", tmp_path, EVENTS).build_and_test()
    viewed, updated = values_of(EVENTS.read_bytes())[:2]
    assert b"none of its kinds" in project.convert("encode", lines_of([viewed | updated]), status=1)


@pytest.mark.conformance
def test_a_decimal_number_keeps_the_digits_that_a_double_lacks(tmp_path):
    lines = b'{"a":"1\\"2","n":12345678901234567.89}\n{"a":"","n":-0.5}\n'
    (sample := tmp_path / "s.jsonl").write_bytes(lines)
    project = scaffolded("cpp/rapidjson", tmp_path / "wire", sample).build_and_test()
    assert b'"n":12345678901234567.89' in project.encode(lines)[0]


@pytest.mark.conformance
def test_a_users_own_codec_file(tmp_path):
    (path := tmp_path / "mine.cpp").write_text(languages()["cpp"].starter.read_text())
    codec = next(each for each in all_codecs([path]) if each.supplied)
    write_projects(Inputs([str(EVENTS)]), [codec], tmp_path / "wire")
    assert_round_trip(Project(tmp_path / "wire/cpp", codec), values_of(EVENTS.read_bytes()))
