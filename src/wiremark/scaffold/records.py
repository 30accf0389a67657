"""The JSON lines of a project's round-trip test."""

import base64
from typing import Any

import msgspec

from wiremark.data.dataset import Dataset
from wiremark.data.given import FieldHints, GivenSchema
from wiremark.data.logical import time_text
from wiremark.data.model import ROOT, ListOf, MapOf, Role, Scalar, Schema, StructRef, Type, required
from wiremark.data.scalars import Spelling
from wiremark.data.synthetic import synthetic_dataset

_COUNT = 20


def records_for_test(dataset: Dataset, *, keep_values: bool) -> str:
    schema = dataset.schema
    source = dataset if keep_values else synthetic_dataset(_with_variants(schema), 0)
    records = (source.records[index] for index in range(min(_COUNT, len(source.records))))
    lines = (msgspec.json.encode(_json(schema, StructRef(ROOT), each)) for each in records)
    return "".join(f"{line.decode()}\n" for line in lines)


def _with_variants(schema: Schema) -> GivenSchema:
    hints = {
        (name, each.key): FieldHints(
            in_variants=frozenset(n for n, it in enumerate(struct.variants) if each.key in it.keys)
            or frozenset(range(len(struct.variants))),
            needed_in_variants=frozenset(
                n for n, it in enumerate(struct.variants) if each.key in it.needed
            ),
        )
        for name, struct in schema.structs.items()
        for each in struct.fields
    }
    return GivenSchema(schema, hints=hints)


def _json(schema: Schema, type_: Type, value: Any) -> Any:
    match None if value is None else required(type_):
        case ListOf(element):
            return [_json(schema, element, each) for each in value]
        case MapOf(element):
            return {key: _json(schema, element, each) for key, each in value.items()}
        case StructRef(name):
            struct = schema.structs[name]
            members = {
                each.key: _json(schema, each.type, value.get(each.key))
                for each in struct.fields
                if each.key in value or each.writes_null
            }
            return members if struct.role is Role.RECORD else next(iter(members.values()), None)
        case Scalar.TIMESTAMP:
            return time_text(value * 1000, Spelling(step=3))
        case Scalar() if isinstance(value, bytes):
            return base64.b64encode(value).decode()
        case Scalar(is_number=True):
            return msgspec.Raw(str(value))
        case _:
            return value
