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


@pytest.fixture(scope="module")
def avro(tmp_path_factory):
    return scaffolded("python/fastavro", tmp_path_factory.mktemp("avro"), EVENTS)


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


def refusals(project, package, records):
    """What `encode` raises for each record, or None."""
    code = f"""
from {package} import encode
for record in {records!r}:
    try:
        encode(record)
        print()
    except ValueError as error:
        print(error)
"""
    return [each or None for each in python(project, "-c", code).decode().splitlines()]


@pytest.mark.parametrize("name", ["protobuf", "avro"])
def test_encode_refuses_what_it_would_drop(request, name):
    common = {key: each for key, each in CART.items() if key in PAGE_VIEW}
    cases = [
        (CART | {"path": "/"}, "this Event has no room for 'path' beside 'sku'"),
        (PAGE_VIEW | {"quantity": 0}, "this Event has no room for 'quantity' beside 'path'"),
        (common | {"search": "x"}, "this Event has no room for 'search'"),
        (CART | {"quantity": None}, "this Event needs 'quantity' beside 'sku'"),
        (CART | {"extra": 1}, "this Event has no room for 'extra' beside 'sku'"),
        (CART | {"event_id": "0a1b-2c3d"}, "0a1b2c3d is not the 16 bytes of a UUID"),
        (CART | {"path": None}, None),
        (common, None),
        (CART | {"occurred_at": "2026-03-14T09:00:00.078000000Z"}, None),
    ]
    finer = "2026-03-14T09:00:00.078001Z" if name == "avro" else "2026-03-14T09:00:00.0780001Z"
    records = [record for record, _ in cases]
    records += [CART | {"occurred_at": finer}, CART | {"client": CART["client"] | {"extra": 1}}]
    *said, of_time, of_client = refusals(request.getfixturevalue(name), "events", records)
    assert said == [complaint for _, complaint in cases]
    assert of_time.startswith(f"{finer} has more than")
    assert "extra" in of_client


def test_lines_as_an_editor_saves_them(protobuf):
    saved = b"\xef\xbb\xbf\r\n" + LINES[0].strip() + b"\r\n\r\n" + LINES[1].strip()
    data = python(protobuf, "-m", "events", "encode", given=saved)
    assert python(protobuf, "-m", "events", "decode", given=data) == b"".join(LINES[:2])


def test_a_json_codec_is_given_no_nan(tmp_path):
    sample = write_lines(tmp_path / "points.jsonl", [{"x": 1.5}])
    project = scaffolded("python/msgspec-json", tmp_path / "out", sample)
    said = python(project, "-m", "points", "encode", given=b'{"x": NaN}', status=1)
    assert said.strip() == "line 1: JSON cannot hold NaN"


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


def test_avro_reads_a_newer_writer_by_its_schema(avro):
    (file,) = (avro.folder.parent / "schema").rglob("*.avsc")
    assert (avro.folder / "events/schema.avsc").read_text() == file.read_text()
    schema = json.loads(file.read_text())
    data = python(avro, "-m", "events", "encode", given=LINES[0])[4:]
    record = fastavro.schemaless_reader(BytesIO(data), schema, return_record_name=True)
    schema["fields"][1]["type"]["symbols"].insert(0, "added")
    schema["fields"].insert(0, {"name": "more", "type": "string"})
    fastavro.schemaless_writer(out := BytesIO(), schema, record | {"type": "added", "more": "x"})
    code = f"from events import *; print(to_json(decoder_for({schema})({out.getvalue()})))"
    assert json.loads(python(avro, "-c", code)) == PAGE_VIEW | {"type": "unspecified"}


def test_packed_messagepack_has_the_formats_own_timestamp(tmp_path):
    project = scaffolded("python/msgspec-msgpack+packed", tmp_path, EVENTS)
    data = python(project, "-m", "events", "encode", given=LINES[0])[4:]
    moment = msgpack.unpackb(data, timestamp=3)["occurred_at"]
    assert moment.isoformat() == "2026-03-14T09:00:00.078000+00:00"


@pytest.mark.parametrize("name", ["fastavro", "msgspec-json"])
def test_every_type_comes_back(tmp_path, name):
    python(scaffolded(f"python/{name}", tmp_path, shapes=["all-types"]), "-m", "unittest")


@pytest.mark.parametrize("name", ["protobuf", "fastavro", "msgspec-msgpack+array", "pydantic"])
def test_awkward_keys_a_list_root_and_taken_names(tmp_path, name):
    sample = write_lines(tmp_path / "awkward.jsonl", AWKWARD)
    names = {"package": "acme.json.v1", "type_name": "Any"}
    project = scaffolded(f"python/{name}", tmp_path / "out", sample, **names)
    assert "AnyRecord" in sources(project)["model.py"]
    python(project, "-m", "unittest")
    first, second, third = converted_both_ways(project, "json_records", sample)
    assert [first, third] == [AWKWARD[0], []]
    assert second[0]["str"] == "q"
    if name != "pydantic":
        records = [[AWKWARD[1][0] | more] for more in ({"größe": [True]}, {"extra": 1})]
        of_class, of_key = refusals(project, "json_records", records)
        assert re.fullmatch(r"no alternative of \w+ fits True", of_class)
        assert "extra" in of_key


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
    with_bom = b'\xef\xbb\xbf{"card": "x"}'
    assert python(project, "-m", "shop", "encode", given=with_bom) == framed(b"\x22\x01x")
    both = {"card": "x", "cash": {"minorUnits": 7}}
    assert refusals(project, "shop", [both]) == [
        "this Order has room for only one of ['card', 'cash']"
    ]
    finer = b'{"placedAt": "2026-01-02T03:04:05.000000001Z"}'
    assert "more than 6 digits" in python(project, "-m", "shop", "encode", given=finer, status=1)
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
