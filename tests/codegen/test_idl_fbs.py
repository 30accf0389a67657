"""The .fbs that wiremark writes, and whether the real flatc takes it."""

import json

import pytest
from hypothesis import given, settings
from schema_strategies import AWKWARD, schemas

from wiremark.codegen.idl.fbs import FbsFile, fbs_text
from wiremark.data.limits import MAX_DEPTH, MAX_STRUCT_FIELDS
from wiremark.data.model import (
    ROOT,
    Enum,
    EnumRef,
    Field,
    ListOf,
    MapOf,
    Optional,
    Scalar,
    Schema,
    Struct,
)
from wiremark.data.peek import with_peek_root
from wiremark.data.shapes import load_shape
from wiremark.system import tools
from wiremark.system.children import run_step

IDL_WORDS = ["table", "struct", "enum", "union", "namespace", "root_type", "include", "nan", "inf"]


def root_of(fields, enums=None):
    return Schema({ROOT: Struct(tuple(Field(*each) for each in fields.items()))}, enums or {})


@pytest.fixture(scope="module")
def flatc(tmp_path_factory):
    program, folder = tools.require(tools.FLATC).path, tmp_path_factory.mktemp("fbs")

    def run(text, record=None):
        """Compiles the text; given a record as JSON, also gives the buffer that flatc makes."""
        (folder / "schema.fbs").write_text(text)
        (folder / "record.json").write_text(json.dumps(record or {}))
        command = [program, "--warnings-as-errors", "--binary", "schema.fbs", "record.json"]
        run_step("flatc", command, cwd=folder)
        return (folder / "record.bin").read_bytes()

    return run


def test_flatc_accepts_all_types(flatc):
    flatc(fbs_text(load_shape("all-types").schema))


@settings(max_examples=30)
@given(schemas())
def test_flatc_accepts_random_schemas(flatc, schema):
    flatc(fbs_text(schema))
    flatc(FbsFile(schema, numbered=True, scalars_in_structs=True, byte="byte").text("fb"))


def test_flatc_accepts_any_key_or_symbol(flatc):
    texts = (*AWKWARD, *IDL_WORDS)
    flatc(fbs_text(root_of(dict.fromkeys(texts, EnumRef("enum")), {"enum": Enum(texts)})))


def test_flatc_accepts_the_deepest_nesting(flatc):
    type_ = Scalar.I32
    for level in range(MAX_DEPTH - 1):
        type_ = (MapOf if level % 3 else ListOf)(Optional(type_))
    flatc(fbs_text(root_of({"deep": type_})))


def test_what_flatbuffers_lacks_is_lowered():
    fields = {
        "userId": Optional(Scalar.U64),
        "level": EnumRef("level"),
        "rows": ListOf(ListOf(Scalar.F64)),
        "blobs": ListOf(Scalar.BYTES),
        "seen": MapOf(Optional(Scalar.TIMESTAMP)),
    }
    assert fbs_text(root_of(fields, {"level": Enum(("LOW", "mid-range"))})).split("\n\n") == [
        "namespace wiremark;",
        'enum Level : byte {\n  LOW,\n  MID_RANGE,  // "mid-range"\n}',
        "table Root {\n"
        '  user_id: ulong = null;  // "userId"\n'
        "  level: Level;\n"
        "  rows: [DoubleListBox];\n"
        "  blobs: [BytesBox];\n"
        "  seen: [OptionalTimestampEntry];\n"
        "}",
        "table DoubleListBox {\n  value: [double];\n}",
        "table BytesBox {\n  value: [ubyte];\n}",
        "table OptionalTimestampEntry {\n  key: string;\n"
        "  value: long = null;  // microseconds since 1970\n}",
        "root_type Root;\n",
    ]


def test_a_scalar_in_a_struct_has_the_bytes_of_an_optional_scalar(flatc):
    schema = root_of({"count": Optional(Scalar.I32)})
    in_struct = FbsFile(schema, numbered=False, scalars_in_structs=True).text("fb")
    assert flatc(in_struct, {"count": {"value": 0}}) == flatc(fbs_text(schema), {"count": 0})


@pytest.mark.parametrize(("count", "base"), [(128, "byte"), (129, "short"), (2**15 + 1, "int")])
def test_an_enum_is_as_narrow_as_its_symbols_allow(count, base):
    symbols = tuple(f"S{n}" for n in range(count))
    schema = root_of({"a": EnumRef("Wide")}, {"Wide": Enum(symbols)})
    assert f"enum Wide : {base} {{" in fbs_text(schema)


@pytest.mark.parametrize(("type_", "tables"), [(Scalar.STRING, 1), (ListOf(Scalar.STRING), 4)])
def test_a_struct_is_split_only_if_its_java_would_be_too_large(flatc, type_, tables):
    keys = ["rest", *(f"k{n}" for n in range(1, MAX_STRUCT_FIELDS))]
    schema = root_of(dict.fromkeys(keys, type_))
    flatc(fbs_text(schema))
    file = FbsFile(with_peek_root(schema), numbered=False)
    assert len(file.tables) == len(file.path_to_last()) == tables
    assert file.path_to_last()[-1].source.key == keys[-1]
