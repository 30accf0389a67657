"""Java's projects, and the types that `wiremark schema --as java` prints."""

import json
import os
import re
import subprocess
from dataclasses import replace

import pytest
from command import needs, wiremark, write_lines
from scaffold.projects import EXAMPLES, scaffolded, write_projects
from scaffold.projects import Project as Built

from wiremark.data.model import ROOT, Field, Publication, Scalar, Schema, Struct
from wiremark.errors import InputError
from wiremark.languages.catalog import all_codecs
from wiremark.languages.codec import read_codec
from wiremark.languages.java import LANGUAGE
from wiremark.languages.java.scaffold.sources import Sources
from wiremark.languages.scaffolder import Project
from wiremark.request.inputs import Inputs

EVENTS = EXAMPLES / "events.jsonl"
LINES = EVENTS.read_bytes().splitlines(keepends=True)[:50]
CODECS = {each.name: each for each in all_codecs() if each.language == "java" and not each.is_floor}
ORDER = """\
syntax = "proto3";
package shop.orders;
import "money.proto";
import "google/protobuf/duration.proto";
import "google/protobuf/wrappers.proto";
message Order {
  message Line { string sku = 1; }
  enum State { STATE_UNSPECIFIED = 0; OPEN = 3; }
  repeated Line lines = 1;
  int32 lines_count = 2;
  State state = 3;
  string state_value = 4;
  string class = 5;
  oneof payment { shop.Money cash = 6; string card = 7; }
  google.protobuf.Int32Value tip = 8;
  google.protobuf.Duration wait = 9;
  uint32 weight = 10;
  optional State next = 11;
}
"""
MONEY = """\
syntax = "proto2";
package shop;
message Money { enum Unit { EUR = 1; USD = 2; } required int64 cents = 1; optional Unit unit = 2; }
"""
ECHO = """\
public class Echo {
  public static void main(String[] args) throws Exception {
    var mapper = new com.fasterxml.jackson.databind.ObjectMapper().findAndRegisterModules();
    for (String line : java.nio.file.Files.readAllLines(java.nio.file.Path.of(args[0]))) {
      System.out.println(mapper.writeValueAsString(mapper.readValue(line, Root.class)));
    }
  }
}
"""
CALLER = """\
import %s.codec.*;
import %s.json.*;

public class Caller {
  public static void main(String[] args) throws Exception {
    var codec = new %sCodec();
    var json = new %sJson();
    byte[] line = System.in.readAllBytes();
    byte[] first = codec.encode(json.fromJson(line));
    %s
  }
}
"""
CHANGE = """{
  var value = json.fromJson(line);
  %s;
  try {
    codec.encode(value);
    System.out.println("encoded");
  } catch (Exception e) {
    System.out.println(e.toString().lines().findFirst().get());
  }
  if (!java.util.Arrays.equals(first, codec.encode(json.fromJson(line)))) {
    throw new AssertionError("the next record has other bytes");
  }
}
"""


def assert_refused(project, package, root, record, changes):
    """`changes` has statements on a record's `value`, and a part of the error from `encode`."""
    steps = "".join(CHANGE % each for each in changes)
    (project.folder / "Caller.java").write_text(CALLER % (package, package, root, root, steps))
    java = project.commands("Convert JSON").partition(f" {package}.json.Converter")[0]
    errors = project.shell(f"{java} Caller.java", json.dumps(record).encode()).decode()
    for wanted, error in zip(changes.values(), errors.splitlines(), strict=True):
        assert wanted in error


def parsed(lines):
    return [json.loads(line) for line in lines.splitlines()]


def sources(name, root="Event", package="shop.v1"):
    """Unformatted, for a codec with no .proto, and a schema of one string."""
    schema = Schema({ROOT: Struct((Field("id", Scalar.STRING),))})
    schema = replace(schema, published=Publication(package, root))
    project = Project(CODECS[name], CODECS["jackson"], schema, {}, False, "")
    return {path.rpartition("/")[2]: text for path, text in Sources(project).files().items()}


@pytest.fixture(scope="module")
def dsl_json(tmp_path_factory):
    needs("java")
    return scaffolded("java/dsl-json", tmp_path_factory.mktemp("wire"), EVENTS).build_and_test()


def test_a_json_codec_writes_the_sample_and_reads_a_newer_symbol(dsl_json):
    records = dsl_json.encode(b"".join(LINES))
    assert records == [line.strip() for line in LINES]
    newer = json.loads(LINES[0]) | {"type": "gift_sent"}
    *same, last = parsed(dsl_json.decode([*records, json.dumps(newer).encode()]))
    assert same == parsed(b"".join(LINES))
    assert last == newer | {"type": "unspecified"}


def test_the_converter_reads_lines_as_an_editor_saves_them(dsl_json):
    records = [line.strip() for line in LINES[:3]]
    assert dsl_json.encode(b"\xef\xbb\xbf" + b"\r\n\r\n".join(records)) == records


@pytest.mark.parametrize(
    "change",
    [
        {"surprise": 1},
        {"type": "gift_sent"},
        {"user_id": 1.5},
        {"user_id": "7"},
        {"load_ms": ""},
        {"risk_score": "0.5"},
        {"path": 7},
        {"occurred_at": "2026-02-30T09:00:00.078Z"},
    ],
)
def test_the_converter_names_a_line_that_would_lose_data(dsl_json, change):
    line = json.dumps(json.loads(LINES[0]) | change).encode()
    assert dsl_json.convert("encode", LINES[0] + line, status=1).startswith(b"line 2: ")


@pytest.mark.conformance
def test_the_converter_names_a_line_that_the_codec_would_change(tmp_path):
    needs("java")
    project = scaffolded("java/msgpack", tmp_path, EVENTS).build_and_test()
    half_a_character = json.dumps(json.loads(LINES[0]) | {"path": "\ud800"}).encode()
    error = project.convert("encode", LINES[0] + half_a_character, status=1)
    assert re.match(b"line 2: .*cannot hold all", error)


def test_the_converter_names_a_record_that_is_cut_short(dsl_json):
    assert dsl_json.convert("decode", b"\0\0\0\x09{}", status=1).startswith(b"record 1: ")


@pytest.mark.parametrize("name", [it for it in CODECS if CODECS[it].header.idl != "proto"])
def test_nothing_of_a_worker_is_left(name):
    files = sources(name)
    assert {"Event.java", "EventCodec.java", "EventJson.java", "RoundTripTest.java"} <= {*files}
    assert not {"Mixed.java", "Spelling.java", "TimeSpelling.java"} & {*files}
    left = r"(?i:wiremark|worker|sample)|\b(Root|Last|Adapter|Plain|peek|encodeStream)\b"
    assert not [name for name, text in files.items() if re.search(left, text)]


@pytest.mark.parametrize("root", ["String", "Module", "Converter"])
def test_a_root_with_a_name_in_use_gets_another(root):
    assert f"{root}Record.java" in sources("jackson", root)


def test_a_keyword_in_the_package_is_bent_unless_a_generator_would_use_it():
    assert "package shop.new_.model;" in sources("jackson", package="shop.new")["Event.java"]
    with pytest.raises(InputError, match="another package"):
        sources("avro", package="shop.new")


def test_a_variable_does_not_hide_the_package():
    assert "decodeMessage(byte[] theData)" in sources("avro", package="data.v1")["EventCodec.java"]


def test_printed_types_read_their_sample(tmp_path):
    needs("java")
    records = [
        json.loads(line) | {"any": [number] if number % 2 else "text", "at": "2026-11-03 09:00:00"}
        for number, line in enumerate(EVENTS.read_bytes().splitlines()[:200])
    ]
    sample = write_lines(tmp_path / "sample.jsonl", records)
    (tmp_path / "Root.java").write_text(wiremark("schema", sample, "--as", "java").stdout)
    (tmp_path / "Echo.java").write_text(ECHO)
    fetched = LANGUAGE.fetched(CODECS["jackson"])
    javac, path = fetched.toolchain.path.resolve(), f".{os.pathsep}{fetched.folder}/lib/*"
    subprocess.run([javac, "-cp", path, "Root.java", "Echo.java"], cwd=tmp_path, check=True)
    echo = [javac.with_name("java"), "-cp", path, "Echo", sample]
    for record, read in zip(
        records, parsed(subprocess.check_output(echo, cwd=tmp_path)), strict=True
    ):
        # Jackson leaves out a fraction of zero.
        assert read == record | {"occurred_at": record["occurred_at"].replace(".000Z", "Z")}


@pytest.mark.conformance
def test_a_proto_of_the_users_own(tmp_path):
    needs("java")
    (tmp_path / "order.proto").write_text(ORDER)
    (tmp_path / "money.proto").write_text(MONEY)
    project = scaffolded("java/protobuf", tmp_path / "wire", schema_file=tmp_path / "order.proto")
    order = {"lines": [{"sku": "a"}], "linesCount": 7, "state": "OPEN", "stateValue": "v"}
    order |= {"class": "c", "cash": {"cents": "5", "unit": "USD"}, "tip": 0, "wait": "1.500s"}
    records = project.build_and_test().encode(json.dumps(order).encode())
    assert parsed(project.decode(records)) == [order]
    assert project.encode(json.dumps(order).encode("utf-8-sig")) == records
    assert project.convert("encode", b'{} {"tip":1}', status=1).startswith(b"line 1: ")
    unknown = b'{"state":"OPEN","next":9}'
    assert b"an enum's number" in project.convert("encode", unknown, status=1)
    changes = {
        'value.card = "c"': "Order's cash, card: only one",
        "value.weight = -1": "-1 is not an unsigned 32-bit",
    }
    assert_refused(project, "shop.orders", "Order", order, changes)


@pytest.mark.conformance
@pytest.mark.parametrize("name", ["avro", "flatbuffers", "jprotobuf", "protobuf", "thrift"])
def test_encode_refuses_what_the_idl_would_drop(tmp_path, name):
    needs("java")
    records = [
        record
        | {"any": number if number % 2 else "text", "hash": 2**63 + number}
        | {"seen": f"2026-03-14T09:00:00.{number + 1:09}Z"}
        for number, record in enumerate(parsed(EVENTS.read_bytes()))
    ]
    sample = write_lines(tmp_path / "events.jsonl", records)
    project = scaffolded(f"java/{name}", tmp_path / "wire", sample).build_and_test()
    assert parsed(project.decode(project.encode(sample.read_bytes()))) == records
    page_view = "Event: the kind page_viewed must have path, loadMs, may have search, and takes no"
    changes = {
        "value.reason = events.v1.model.Reason.LATE": page_view,
        "value.loadMs = null; value.riskScore = 1.0": page_view,
        'value.sku = "a"': "Event: the kind cart_updated must have",
        "value.path = null": "so it needs one of sku, items, path",
        "value.path = value.search = null; value.loadMs = null": "encoded",
        "value.hash = value.hash.negate()": "is not an unsigned 64-bit integer",
        "value.seen = java.time.Instant.ofEpochSecond(0, Long.MIN_VALUE)": "encoded",
    }
    if name in ("avro", "thrift"):
        changes["value.any.hold(events.v1.support.Mixed.Kind.NUMBER, 1)"] = "only one of these"
        changes['value.seen = java.time.Instant.parse("9999-01-01T00:00:00Z")'] = "overflow"
    if name == "avro":
        # This fails when a part of the record is written.
        changes["value.client.appVersion = null"] = "NullPointerException"
    assert_refused(project, "events.v1", "Event", records[0], changes)


@pytest.mark.conformance
@pytest.mark.parametrize("name", ["avro", "protobuf"])
def test_generated_code_comes_again(tmp_path, name):
    needs("java")
    project = scaffolded(f"java/{name}", tmp_path, EVENTS)
    generated = project.folder / "src/main/java/events/v1/Event.java"
    before = generated.read_bytes()
    generated.unlink()
    project.shell(project.commands("Generate the code again"))
    assert generated.read_bytes() == before


@pytest.mark.conformance
def test_an_avro_schema_of_the_users_own_keeps_its_names_and_defaults(tmp_path):
    needs("java")
    state = {"type": "enum", "name": "other.State", "symbols": ["OPEN", "SHUT"], "default": "SHUT"}
    fields = [
        {"name": "id", "type": {"type": "string", "logicalType": "uuid"}},
        {"name": "class", "type": "int", "default": 7, "aliases": ["grade"]},
        {"name": "state", "type": state},
    ]
    given = tmp_path / "order.avsc"
    given.write_text(json.dumps({"type": "record", "name": "shop.order", "fields": fields}))
    project = scaffolded("java/avro", tmp_path / "wire", schema_file=given).build_and_test()
    _, renamed, enum = json.loads((project.folder / "src/main/avro/order.avsc").read_text())[
        "fields"
    ]
    assert (renamed["default"], renamed["aliases"]) == (7, ["class", "grade"])
    assert (enum["type"]["namespace"], enum["type"]["default"]) == ("other", "SHUT")


@pytest.mark.conformance
def test_a_codec_of_the_users_own(tmp_path):
    needs("java")
    codec = read_codec("java", LANGUAGE.starter, LANGUAGE.codec_folder)
    write_projects(Inputs([str(EVENTS)]), [codec], tmp_path)
    project = Built(tmp_path / "java", codec).build_and_test()
    assert parsed(project.decode(project.encode(b"".join(LINES)))) == parsed(b"".join(LINES))
