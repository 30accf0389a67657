"""Random schemas and values through real workers. Many are merged into one, to build once."""

from dataclasses import replace

import pytest
from command import LANGUAGES
from expected_verdicts import TABLE
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st
from in_process import measured
from schema_strategies import records, schemas

from wiremark.data.dataset import Dataset
from wiremark.data.model import ROOT, Field, ProtoLayout, Role, Schema, Struct, StructRef, renamed
from wiremark.languages.catalog import all_codecs

RECORDS = 5
# Limits that all-types does not reach.
LIMITED = {
    **dict.fromkeys(
        [
            "node/avsc",
            "node/cbor-x",
            "node/cbor-x+bigint",
            "node/cbor-x+records",
            "node/msgpack",
            "node/msgpack+packed",
            "node/msgpackr",
            "node/msgpackr+bigint",
            "node/msgpackr+packed",
            "node/msgpackr+records",
        ],
        "a map's key __proto__",
    ),
    "csharp/system-text-json+sourcegen": "absent bytes inside a collection",
    "go/gob": "a struct that holds itself in a map of lists",
    "go/jsoniter": "a key with an escape before a letter outside ASCII",
    "java/dsl-json+default": "the last digits of a long double",
    "java/fastjson": "an enum's empty symbol",
    "java/fory": "a list of lists whose elements are all absent",
    "java/fory+same-schema": "a list of lists or maps whose elements are all absent",
    "java/hessian-lite": "an f32 inside two collections",
    **dict.fromkeys(
        ["java/smartbuf", "java/smartbuf+stream"], "a class with the identity hash of a JDK class"
    ),
    "node/v8": "a time with microseconds in a mixed value",
    "rust/borsh": "a list of structs that have no fields",
    "python/ormsgpack": "a timestamp's fraction of a second, from 0.536871 upwards",
}
CODECS = [codec for codec in all_codecs() if codec.language in LANGUAGES]


def random_dataset(number, *, proto_layouts=False):
    drawn = []

    @seed(number)
    @settings(max_examples=40, phases=[Phase.generate])
    @given(st.data())
    def draw(data):
        schema = data.draw(schemas(proto_layouts=proto_layouts))
        drawn.append((schema, [data.draw(records(schema, finite=True)) for _ in range(RECORDS)]))

    draw()
    if proto_layouts:
        drawn = [each for each in drawn if each[0].root.role is Role.RECORD]
    return merged(drawn, proto_layouts)


def merged(drawn, proto_layouts):
    def moved(type_, part):
        return renamed(type_, lambda name: f"{name} {part}")

    parts = range(len(drawn))
    root = [
        Field(
            f"p{n}", StructRef(f"{ROOT} {n}"), proto=ProtoLayout(n + 1) if proto_layouts else None
        )
        for n in parts
    ]
    structs, enums = {ROOT: Struct(tuple(root))}, {}
    for part, (schema, _) in enumerate(drawn):
        enums |= {f"{name} {part}": enum for name, enum in schema.enums.items()}
        for name, struct in schema.structs.items():
            fields = tuple(replace(each, type=moved(each.type, part)) for each in struct.fields)
            role = Role.MIXED if struct.role is Role.MIXED else Role.RECORD
            structs[f"{name} {part}"] = Struct(fields, role)
    values = [{f"p{n}": drawn[n][1][index] for n in parts} for index in range(RECORDS)]
    return Dataset("random", Schema(structs, enums), values, RECORDS)


def cells_of(dataset, codecs, folder):
    return measured(dataset, codecs, folder, timeout=300).cells


@pytest.mark.conformance
def test_each_floor_returns_random_data_exact(tmp_path):
    floors = [codec for codec in CODECS if codec.is_floor]
    cells = cells_of(random_dataset(0), floors, tmp_path)
    assert [(cell.verdict, cell.reason) for cell in cells] == [("exact", None)] * len(floors)


@pytest.mark.conformance
@pytest.mark.parametrize("number", [1, 2])
def test_every_codec_keeps_random_data(tmp_path, subtests, number):
    dataset = random_dataset(number, proto_layouts=number % 2 == 0)
    for cell in cells_of(dataset, CODECS, tmp_path):
        limited = cell.codec in LIMITED or TABLE[cell.codec]["all-types"] in ("lossy", "failed")
        why = cell.codec, cell.reason, cell.differences
        with subtests.test(cell.codec):
            assert cell.kept_data or (limited and cell.stage != "build"), why
