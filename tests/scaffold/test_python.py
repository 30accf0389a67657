"""Python's projects. One is installed by its README; the others run on the cache's libraries."""

import json
import re
import struct
import subprocess
import sys
from io import BytesIO
from typing import is_typeddict

import fastavro
import msgpack
import msgspec
import pytest
from command import needs, wiremark, write_lines
from scaffold.projects import EXAMPLES, scaffolded

from wiremark.errors import InputError
from wiremark.languages.python import LANGUAGE
from wiremark.languages.python.scaffold.folding import folded

EVENTS = EXAMPLES / "events.jsonl"
LINES = EVENTS.read_bytes().splitlines(keepends=True)[:50]
PAGE_VIEW, CART = map(json.loads, LINES[:2])
AWKWARD = [
    [{"class": 1, 'a "b"\n': "x", "größe": [1, None, "s", {"k": 2.5}], "list": [1], "str": None}],
    [{"class": 2, 'a "b"\n': "y", "größe": [], "list": [], "str": "q"}],
    [],
]
MONEY = 'syntax = "proto3"; package common; message Money { sint64 minor_units = 2; }'
ORDER = """
syntax = "proto3";
package shop.v1;
import "common/money-type.proto";
import "google/protobuf/duration.proto";
import "google/protobuf/struct.proto";
import "google/protobuf/timestamp.proto";
import "google/protobuf/wrappers.proto";
message Order {
  enum State { STATE_UNSPECIFIED = 0; PAID = 5; }
  message Line { string sku = 1; common.Money price = 3; }
  State state = 1;
  repeated Line lines = 2;
  oneof payment { string card = 4; common.Money cash = 5; }
  google.protobuf.Int32Value rating = 6;
  google.protobuf.Duration wait = 7;
  google.protobuf.Timestamp placedAt = 8;
  map<int32, string> from = 9;
  google.protobuf.Struct extra = 10;
}
"""
ORDERS = [
    {
        "state": "PAID",
        "lines": [{"sku": "a", "price": {"minorUnits": "-3"}}],
        "card": "x",
        "rating": 0,
        "wait": "1.500s",
        "placedAt": "2026-01-02T03:04:05.678Z",
        "from": {"3": "c"},
        "extra": {"fields": {"a": [1.5, None, {"b": True}]}},
    },
    {"cash": {"minorUnits": "7"}},
]


@pytest.fixture(autouse=True, scope="module")
def _needs_python():
    needs("python")


def python(project, *arguments, given=b"", status=0):
    """With the codec's libraries and no others."""
    done = subprocess.run(
        [sys.executable, "-S", *arguments],
        cwd=project.folder,
        env={"PYTHONPATH": str(LANGUAGE.fetched(project.codec).folder)},
        input=given,
        capture_output=True,
    )
    assert done.returncode == status, done.stderr.decode()
    return done.stderr.decode() if status else done.stdout


def converted_both_ways(project, package, sample):
    data = python(project, "-m", package, "encode", given=sample.read_bytes())
    return list(map(json.loads, python(project, "-m", package, "decode", given=data).splitlines()))


def framed(data):
    return struct.pack(">I", len(data)) + data


def sources(project):
    return {each.name: each.read_text() for each in project.folder.glob("*/*.py")}


@pytest.fixture(scope="module")
def protobuf(tmp_path_factory):
    return scaffolded("python/protobuf", tmp_path_factory.mktemp("protobuf"), EVENTS)


def test_the_readme_installs_and_tests_it_and_pytest_passes_too(protobuf):
    protobuf.build_and_test()
    assert protobuf.decode(protobuf.encode(b"".join(LINES[:2]))).splitlines() == [
        each.strip() for each in LINES[:2]
    ]
    assert b"2 passed" in protobuf.shell(f"{sys.executable} -m pytest -p no:cacheprovider")


def test_nothing_of_the_benchmark_or_of_other_schemas_is_left(protobuf):
    left = r"wiremark|\b(Root|Last|peek|encode_own|[MEB]\d+|f\d+|Base64|fewest_bytes)\b"
    assert {name for name, text in sources(protobuf).items() if re.search(left, text)} == set()


@pytest.mark.parametrize(
    ("record", "complaint"),
    [
        (CART | {"extra": 1}, "unknown key 'extra'"),
        (CART | {"currency": "XXX"}, "currency: unknown symbol 'XXX'"),
        (CART | {"unit_price": "1.999"}, "more than 2 digits"),
        (CART | {"occurred_at": "2026-03-14T09:00:00.0781Z"}, "more than 3 digits"),
        (CART | {"event_id": "abcd"}, "expected a UUID"),
        (CART | {"quantity": 2**40}, "out of range"),
        (CART | {"path": "/"}, "no variant has just the keys"),
        ({"event_id": CART["event_id"]}, "missing key 'type'"),
    ],
)
def test_a_line_that_would_lose_data_is_named(protobuf, record, complaint):
    given = LINES[0] + json.dumps(record).encode()
    said = python(protobuf, "-m", "events", "encode", given=given, status=1)
    assert said.startswith("line 2: ")
    assert complaint in said


def test_bytes_that_end_early_are_an_error(protobuf):
    data = python(protobuf, "-m", "events", "encode", given=b"".join(LINES[:2]))
    assert "record 2" in python(protobuf, "-m", "events", "decode", given=data[:-1], status=1)


def test_a_decimal_with_fewer_digits_keeps_its_value(protobuf):
    record = CART | {"unit_price": "19.9"}
    code = f"from events import *; print(decode(encode({record}))['unit_price'])"
    assert python(protobuf, "-c", code).strip() == b"19.90"


def test_a_newer_enum_number_is_unspecified(protobuf):
    data = python(protobuf, "-m", "events", "encode", given=LINES[0])[4:]
    # Field 2 again, with the number 99.
    line = python(protobuf, "-m", "events", "decode", given=framed(data + b"\x10\x63"))
    assert json.loads(line) == PAGE_VIEW | {"type": "unspecified"}


def test_avro_reads_a_newer_writer_by_its_schema(tmp_path):
    project = scaffolded("python/fastavro", tmp_path, EVENTS)
    (file,) = (tmp_path / "schema").rglob("*.avsc")
    assert (project.folder / "events/schema.avsc").read_text() == file.read_text()
    schema = json.loads(file.read_text())
    data = python(project, "-m", "events", "encode", given=LINES[0])[4:]
    record = fastavro.schemaless_reader(BytesIO(data), schema, return_record_name=True)
    schema["fields"][1]["type"]["symbols"].insert(0, "added")
    schema["fields"].insert(0, {"name": "more", "type": "string"})
    fastavro.schemaless_writer(out := BytesIO(), schema, record | {"type": "added", "more": "x"})
    code = f"from events import *; print(to_json(decoder_for({schema})({out.getvalue()})))"
    assert json.loads(python(project, "-c", code)) == PAGE_VIEW | {"type": "unspecified"}


def test_packed_messagepack_has_the_formats_own_timestamp(tmp_path):
    project = scaffolded("python/msgspec-msgpack+packed", tmp_path, EVENTS)
    data = python(project, "-m", "events", "encode", given=LINES[0])[4:]
    moment = msgpack.unpackb(data, timestamp=3)["occurred_at"]
    assert moment.isoformat() == "2026-03-14T09:00:00.078000+00:00"


@pytest.mark.parametrize("name", ["fastavro", "msgspec-json"])
def test_every_type_comes_back(tmp_path, name):
    python(scaffolded(f"python/{name}", tmp_path, shapes=["all-types"]), "-m", "unittest")


@pytest.mark.parametrize("name", ["protobuf", "msgspec-msgpack+array", "pydantic"])
def test_awkward_keys_a_list_root_and_taken_names(tmp_path, name):
    sample = write_lines(tmp_path / "awkward.jsonl", AWKWARD)
    names = {"package": "acme.json.v1", "type_name": "Any"}
    project = scaffolded(f"python/{name}", tmp_path / "out", sample, **names)
    assert "AnyRecord" in sources(project)["model.py"]
    python(project, "-m", "unittest")
    first, second, third = converted_both_ways(project, "json_records", sample)
    assert [first, third] == [AWKWARD[0], []]
    assert second[0]["str"] == "q"


def test_a_proto_that_python_cannot_import_is_refused(tmp_path):
    with pytest.raises(InputError, match="another --package"):
        scaffolded("python/protobuf", tmp_path, EVENTS, package="json.v1")


def test_the_users_own_proto(tmp_path):
    for name, text in {"common/money-type.proto": MONEY, "shop/v1/order.proto": ORDER}.items():
        (file := tmp_path / "protos" / name).parent.mkdir(parents=True)
        file.write_text(text)
    sample = write_lines(tmp_path / "orders.jsonl", ORDERS)
    given = {"schema_file": file, "include": [tmp_path / "protos"]}
    project = scaffolded("python/protobuf", tmp_path / "out", sample, **given)
    assert converted_both_ways(project, "shop", sample) == ORDERS
    finer = b'{"placedAt": "2026-01-02T03:04:05.000000001Z"}'
    assert "nanoseconds" in python(project, "-m", "shop", "encode", given=finer, status=1)
    newer = python(project, "-m", "shop", "decode", given=framed(b"\x08\x63"))
    assert json.loads(newer) == {"state": 99}


@pytest.mark.parametrize(
    ("held", "expected"),
    [
        ([], "# Usual.\nread = loads\n"),
        (["bytes"], "# Usual.\nread = revived(loads, bytes=unpack)\n"),
        (["number"], "# Exact.\nread = exact\n"),
    ],
)
def test_only_the_code_for_the_schema_stays_with_its_comments(held, expected):
    source = """\
if schema_holds("number"):
    # Exact.
    read = exact
else:
    # Usual.
    read = revived(loads, bytes=unpack, timestamp=parse)
"""
    assert folded(source, held) == expected


def test_the_printed_types_read_the_sample(tmp_path, monkeypatch):
    sample = write_lines(tmp_path / "awkward.jsonl", AWKWARD)
    monkeypatch.syspath_prepend(tmp_path)
    for name, path in {"awkward_types": sample, "event_types": EVENTS}.items():
        (tmp_path / f"{name}.py").write_text(wiremark("schema", path, "--as", "python").stdout)
        module = __import__(name)
        # msgspec overlooks a TypedDict's non-ASCII key until that very string has been encoded.
        msgspec.json.encode(
            [[*it.__annotations__] for it in vars(module).values() if is_typeddict(it)]
        )
        records = list(map(json.loads, path.read_bytes().splitlines()))
        assert msgspec.convert(records, list[module.Root]) == records
