"""The JSON lines of a project's round-trip test."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import msgspec

from wiremark.data.dataset import Dataset
from wiremark.data.given import GivenSchema
from wiremark.data.model import (
    ROOT,
    ListOf,
    MapOf,
    Optional,
    Record,
    Role,
    Schema,
    StructRef,
    Type,
    required,
)
from wiremark.data.synthetic import synthetic_dataset
from wiremark.errors import InputError
from wiremark.scaffolding.json_values import json_value
from wiremark.scaffolding.proto_records import proto_json
from wiremark.scaffolding.variants import tag_of

_COUNT = 20
_ENCODER = msgspec.json.Encoder(decimal_format="number")


def sample_lines(dataset: Dataset, message: Any) -> str:
    """With the descriptor of a user's message, they are ProtoJSON."""
    if dataset.texts:
        return _lines(dataset.texts)
    # JSON has no way to write the others.
    finite = (each for each in dataset.records if message or _is_finite(each))
    return _lines(_text(dataset.schema, each, message) for each in finite)


def generated_lines(schema: Schema, given: GivenSchema | None, message: Any, seed: int) -> str:
    """`given` has the ranges and formats that the user's schema declares."""
    enums = {
        name: replace(enum, symbols=tuple(it for it in enum.symbols if it != enum.unknown))
        for name, enum in schema.enums.items()
    }
    hinted = _with_variant_hints(replace(schema, enums=enums), given)
    made = synthetic_dataset(hinted, seed).records
    sound = (each for each in made if _settle(schema, StructRef(ROOT), each, None))
    return _lines(_text(schema, each, message, is_generated=True) for each in sound)


def _lines(texts: Iterable[bytes]) -> str:
    if not (first := list(islice(texts, _COUNT))):
        raise InputError("no record could be made for the projects' tests")
    return "".join(f"{each.decode()}\n" for each in first)


def _text(schema: Schema, record: Record, message: Any, *, is_generated: bool = False) -> bytes:
    if message:
        return _ENCODER.encode(proto_json(schema, record, message, is_generated=is_generated))
    return _ENCODER.encode(json_value(schema, record, keep_wrappers=True))


def _is_finite(value: Any) -> bool:
    if isinstance(value, dict | list):
        return all(map(_is_finite, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, float) or math.isfinite(value)


def _with_variant_hints(schema: Schema, given: GivenSchema | None) -> GivenSchema:
    own = replace(given, schema=schema) if given else GivenSchema(schema, file="the schema")
    hints = dict(own.hints)
    for name, struct in schema.structs.items():
        variants = dict(enumerate(struct.variants))
        for key in (each.key for each in struct.fields if variants):
            hints[name, key] = replace(
                own.hints_for(name, key),
                in_variants=frozenset(
                    [n for n, it in variants.items() if key in it.keys] or variants
                ),
                needed_in_variants=frozenset(n for n, it in variants.items() if key in it.needed),
            )
    return replace(own, hints=hints)


def _settle(schema: Schema, type_: Type, value: Any, holder: tuple[str, Record] | None) -> bool:
    """Makes each tag name its variant. False if a variant lacks a field that it needs."""
    match None if value is None else required(type_):
        case ListOf(element):
            return all(_settle(schema, element, each, None) for each in value)
        case MapOf(element):
            return all(_settle(schema, element, each, None) for each in value.values())
        case StructRef(name):
            return all(_settled_struct(schema, name, value, holder))
        case _:
            return True


def _settled_struct(
    schema: Schema, name: str, value: Record, holder: tuple[str, Record] | None
) -> Iterator[bool]:
    struct, needed = schema.structs[name], tuple[str, ...]()
    if struct.variants:
        variant = next((each for each in struct.variants if each.marker in value), None)
        needed = variant.needed if variant else ()
        yield bool(needed) and value.keys() >= set(needed)
        if variant and (tag := tag_of(schema, name, holder[0] if holder else None)):
            (holder[1] if holder and tag.is_outer else value)[tag.key] = variant.name
    for each in struct.fields:
        # Protobuf cannot tell an empty list or map from an absent one, and gives back the latter.
        may_be_absent = isinstance(each.type, Optional) and each.key not in needed
        is_collection = isinstance(required(each.type), ListOf | MapOf)
        if (
            may_be_absent
            and is_collection
            and struct.role is not Role.MIXED
            and not value.get(each.key)
        ):
            value.pop(each.key, None)
        yield _settle(schema, each.type, value.get(each.key), (name, value))
