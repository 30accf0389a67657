"""If the user gave a schema, that is the schema."""

import json
import re
import subprocess

import fastavro
import own_schemas
import pytest
from command import needs, write_lines
from fastavro.schema import to_parsing_canonical_form
from google.protobuf import json_format
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.protobuf.message_factory import GetMessageClass
from scaffold.projects import scaffolded
from scaffold.samples import Runs, idl_text

from wiremark.codegen.idl.avro import AvroFile, avro_text
from wiremark.data.importers import load_schema
from wiremark.data.model import StructRef
from wiremark.errors import InputError
from wiremark.languages.scaffolder import write_files
from wiremark.scaffolding.own_avro import with_avro_names
from wiremark.scaffolding.records import generated_lines
from wiremark.system.tools import PROTOC, require

MONEY = 'syntax = "proto2";\r\npackage shop;\r\nmessage Money { required int64 cents = 1; optional string sign = 2 [default = "€\\n"]; }\r\n'  # noqa: E501
ORDER = """// Bestellungen für alle
syntax = "proto3";
package shop.orders;
import "common/money.proto";
import "google/protobuf/any.proto";
import "google/protobuf/duration.proto";
import "google/protobuf/field_mask.proto";
import "google/protobuf/struct.proto";
import "google/protobuf/timestamp.proto";
import "google/protobuf/wrappers.proto";
option java_package = "com.shop";
message Order {
  enum State { NEW = 0; PAID = 5; }
  int64 order_id = 7;
  shop.Money total = 2 [json_name = "sum"];
  google.protobuf.Duration wait = 3;
  google.protobuf.Struct extra = 4;
  google.protobuf.FieldMask mask = 5;
  google.protobuf.Any detail = 6;
  repeated google.protobuf.Timestamp times = 8;
  map<int32, State> states = 9;
  oneof how { google.protobuf.Int64Value tries = 10; float share = 11; }
  optional bytes blob = 12;
  repeated int32 ranks = 13 [packed = false];
}
"""
ADDRESS = {"type": "record", "name": "Address", "namespace": "com.shop.geo"}
ADDRESS["fields"] = [{"name": "hash", "type": {"type": "fixed", "name": "md5", "size": 4}}]
CUSTOMER = {
    "type": "record",
    "name": "com.shop.customer_row",
    "fields": [
        {"name": "tier", "type": {"type": "enum", "name": "TIER", "symbols": ["A", "B"]}},
        {"name": "home", "type": ["null", "com.shop.geo.Address"]},
        {"name": "other", "type": ["com.shop.geo.Address", "string"]},
        {"name": "key", "type": {"type": "fixed", "name": "Key", "size": 4}},
    ],
}


@pytest.fixture
def order(tmp_path):
    for name, text in {"orders/order.proto": ORDER, "common/money.proto": MONEY}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_bytes(text.encode())
    return tmp_path / "orders/order.proto"


def write(path, document):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(document))
    return path


def test_a_proto_is_copied_with_its_imports(tmp_path, order):
    needs("python")
    scaffolded("python/protobuf", tmp_path / "out", schema_file=order)
    folder = tmp_path / "out/schema"
    copies = {str(it.relative_to(folder)): it.read_bytes() for it in folder.rglob("*.*")}
    assert copies == {"order.proto": ORDER.encode(), "common/money.proto": MONEY.encode()}


def test_the_names_are_the_schemas(tmp_path, order):
    run = Runs(tmp_path, "python/protobuf")
    with pytest.raises(InputError, match=r"--package: your schema has its own, shop\.orders"):
        run(package="other.v1", schema_file=order)
    names = run(schema_file=order).names
    assert (names.package, names.root) == ("shop.orders", "Order")


def test_generated_records_are_proto_json(tmp_path, order):
    plan = Runs(tmp_path, "python/protobuf")(schema_file=order)
    root = plan.own.given.message
    lines = generated_lines(plan.schema, plan.own.given, root, 0).splitlines()
    for line in lines:
        message = json_format.Parse(line, GetMessageClass(root)())
        assert json_format.MessageToDict(message) == json.loads(line)
    assert {key for each in lines for key in json.loads(each)} == {
        it.json_name for it in root.fields
    }
    assert re.search(r'"wait":"[\d.]+s"', "".join(lines))


def test_a_descriptor_set_is_copied_and_gives_the_same_proto(tmp_path, order):
    command = [require(PROTOC).path, "--include_imports", "-oset.binpb", "orders/order.proto"]
    subprocess.run(command, cwd=tmp_path, check=True)
    own = Runs(tmp_path, "python/protobuf")(schema_file=tmp_path / "set.binpb").own
    own.copy.write(out := tmp_path / "out")
    assert (out / "set.binpb").read_bytes() == (tmp_path / "set.binpb").read_bytes()
    write_files(out, {str(path): text for path, text in own.idl_files().items()})
    again = load_schema(out / "orders/order.proto", None, [out]).message
    for name in ("orders/order.proto", "common/money.proto"):
        files = (each.file.pool.FindFileByName(name) for each in (again, own.given.message))
        one, other = (FileDescriptorProto.FromString(each.serialized_pb) for each in files)
        assert one == other


def test_avro_types_have_the_users_full_names(tmp_path):
    write(tmp_path / "address.avsc", ADDRESS)
    plan = Runs(tmp_path, "python/fastavro")(schema_file=write(tmp_path / "c.avsc", CUSTOMER))
    assert list(plan.own.copy.files) == ["c.avsc", "address.avsc"]
    assert (plan.names.package, plan.names.root) == ("com.shop", "CustomerRow")
    schema = with_avro_names(plan.schema, plan.own.source)
    assert AvroFile(schema).branch_name(StructRef("Address")) == "com.shop.geo.Address"
    (whole,) = plan.own.idl_files().values()
    ours, theirs = (to_parsing_canonical_form(json.loads(it)) for it in (avro_text(schema), whole))
    assert ours == theirs
    assert '"com.shop.geo.md5"' in ours


def test_the_schema_in_an_avro_file_is_the_users(tmp_path):
    with (sample := tmp_path / "dump.avro").open("wb") as file:
        fastavro.writer(file, ADDRESS, [{"hash": b"\xff123"}])
    with sample.open("rb") as file:
        header = fastavro.reader(file).metadata["avro.schema"]
    plan = Runs(tmp_path, "python/fastavro")(samples=[str(sample)])
    assert plan.own.copy.files == {"address.avsc": header}
    assert list(plan.own.idl_files().values()) == [header]
    assert (plan.names.package, plan.names.root) == ("com.shop.geo", "Address")


def test_a_json_schema_is_copied_with_what_it_refers_to(tmp_path):
    write(tmp_path / "common/id.json", {"type": "integer"})
    document = {"type": "object", "properties": {"id": {"$ref": "../common/id.json"}}}
    file = write(tmp_path / "users/user.schema.json", document)
    plan = Runs(tmp_path, "python/json")([{"id": 1}], "people.v1", schema_file=file)
    assert list(plan.own.copy.files) == ["users/user.schema.json", "common/id.json"]
    assert plan.names.package == "people.v1"


def test_json_that_a_converter_would_misread_is_refused(tmp_path, order):
    quoted = [{"orderId": "7"}]
    Runs(tmp_path / "orders", "python/protobuf", "go/encoding-json")(quoted, schema_file=order)
    with pytest.raises(InputError, match=r"python/msgpack .* orderId: expected an integer"):
        Runs(tmp_path, "python/msgpack")(quoted, schema_file=order)
    with pytest.raises(InputError, match="blob: its bytes are in hex"):
        Runs(tmp_path, "python/protobuf")([{"blob": "00ff"}], schema_file=order, bytes_as="hex")
    field = {"name": "note", "type": ["null", "string"]}
    file = write(tmp_path / "a.avsc", {"type": "record", "name": "A", "fields": [field]})
    with pytest.raises(InputError, match=r"note: expected a string(.|\n)*as an Avro file"):
        Runs(tmp_path, "python/fastavro")([{"note": {"string": "a"}}], schema_file=file)


def test_a_change_to_the_users_proto_is_judged_by_protobuf(tmp_path, order):
    run = Runs(tmp_path, "python/protobuf")
    run(schema_file=order)
    order.write_text(ORDER.replace("optional bytes", "string note = 14; optional bytes"))
    run(schema_file=order)
    order.write_text(ORDER.replace("int64 order_id", "sint64 order_id"))
    with pytest.raises(InputError, match=r"order_?[iI]d: .* in protobuf, for a new reader"):
        run(schema_file=order)
    with pytest.raises(InputError, match=r"written from the schema order\.proto"):
        run([{"a": 1}])


def test_other_formats_keep_their_numbers_as_a_json_schema_changes(tmp_path):
    def version(**properties):
        return write(tmp_path / "s.json", {"type": "object", "properties": properties})

    run, text = Runs(tmp_path, "python/protobuf"), {"type": "string"}
    run([{"b": "x", "more": 1}], schema_file=version(b=text, e={"enum": ["p", "q"]}))
    plan = run([{"b": "x"}], schema_file=version(a=text, b=text, e={"enum": ["o", "p", "q"]}))
    numbered = re.findall(r"(\w+) = (\d)", idl_text(plan, "proto"))
    assert " ".join(map("".join, numbered)) == "b1 e2 more3 a4 E_P0 E_Q1 E_O2"
    with pytest.raises(InputError, match="b: its type has changed"):
        run([{"b": 1}], schema_file=version(a=text, b={"type": "integer"}, e={"enum": [*"opq"]}))


def test_a_key_that_only_the_earlier_sample_had_stays(tmp_path):
    file = write(tmp_path / "s.json", {"type": "object", "properties": {"a": {"type": "string"}}})
    run = Runs(tmp_path, "python/json")
    published = run([{"a": "x", "more": {"n": 1}}], schema_file=file).json_schema
    assert run([{"a": "x"}], schema_file=file).json_schema == published


def test_the_same_schema_and_sample_again_change_nothing(tmp_path):
    (file := tmp_path / "reading.proto").write_text(own_schemas.PROTO3)
    sample = write_lines(tmp_path / "r.jsonl", own_schemas.PROTO3_RECORDS)
    run = Runs(tmp_path, "python/protobuf", "go/thrift", "java/jackson")
    one, other = (run(samples=[str(sample)], schema_file=file) for _ in range(2))
    assert (one.schema, one.json_schema) == (other.schema, other.json_schema)
