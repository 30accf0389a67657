"""The records of an Avro container file, in Avro's JSON encoding."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import count
from typing import Any

import fastavro

from wiremark.data.dataset import Note
from wiremark.data.given import Dialect, GivenSchema
from wiremark.data.importers.avro import import_avro, logical_scalar
from wiremark.data.logical import printed
from wiremark.data.read.opening import Opened
from wiremark.data.read.transcribing import float_json
from wiremark.data.scalars import Kind
from wiremark.errors import InputError

_BRANCHES: dict[type, str] = {
    **{bool: "boolean", int: "long", float: "double", str: "string"},
    **{bytes: "bytes", list: "array", dict: "map"},
}
_BOX = "wiremark.reading.Box"


class Records:
    def __init__(self, opened: Opened, given: GivenSchema | None) -> None:
        if given and given.dialect is not Dialect.AVRO_JSON:
            raise InputError("an Avro file has its own schema; leave out --schema")
        self._blocks = fastavro.block_reader(opened.stream)
        self.declared = json.loads(self._blocks.metadata["avro.schema"])
        self._named: dict[str, Any] = {}
        self._schema = fastavro.parse_schema(self.declared, self._named)
        self._bare = fastavro.parse_schema(_as_stored(self.declared, count()))
        is_record = isinstance(self._schema, dict) and "fields" in self._schema
        self._is_wrapped = not given and not is_record
        if self._is_wrapped:
            # At the top of a schema file, a list or an array would be read as something else.
            field = {"name": "value", "type": self.declared}
            self.declared = {"type": "record", "name": "Wrapper", "fields": [field]}
        self.given = given or import_avro(self.declared, None, None)
        if is_record and not given and self.given.source:
            source = replace(self.given.source, text=self._blocks.metadata["avro.schema"])
            self.given = replace(self.given, source=source)
        # Those on how a JSON sample spells its values do not apply.
        notes = (each for each in self.given.notes if "a sample spells" not in each.text)
        self.given = replace(self.given, notes=tuple(notes))
        self.notes: list[Note] = []

    def __iter__(self) -> Iterator[Any]:
        for block in self._blocks:
            data = block.bytes_  # type: ignore[attr-defined]
            for _ in range(block.num_records):
                value = fastavro.schemaless_reader(data, self._bare, return_named_type=True)
                record = self._json(self._schema, value)
                yield {"value": record} if self._is_wrapped else record

    def _json(self, schema: Any, value: Any) -> Any:
        if value is None:
            return None
        if isinstance(schema, list):
            return self._branch(schema, value)
        schema = self._definition(schema)
        match schema["type"]:
            case "record" | "error":
                fields = schema["fields"]
                return {it["name"]: self._json(it["type"], value[it["name"]]) for it in fields}
            case "array":
                return [self._json(schema["items"], item) for item in value]
            case "map":
                return {key: self._json(schema["values"], item) for key, item in value.items()}
        return _scalar(schema, value)

    def _definition(self, schema: Any) -> Any:
        return self._named.get(schema, {"type": schema}) if isinstance(schema, str) else schema

    def _branch(self, union: list[Any], value: Any) -> Any:
        definitions = (it for it in map(self._definition, union) if it["type"] != "null")
        branches = {each.get("name", each["type"]): each for each in definitions}
        if not isinstance(value, tuple):
            name = _BRANCHES[type(value)]
        elif value[0].startswith(_BOX):
            ((name, value),) = value[1].items()
        else:
            name, value = value
        # Among several alternatives, a logical type is measured as the type beneath it.
        schema = _without_logical_type(branches[name]) if len(branches) > 1 else branches[name]
        return {name: self._json(schema, value)}


def _without_logical_type(schema: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in schema.items() if key != "logicalType"}


def _as_stored(schema: Any, numbers: Iterator[int]) -> Any:
    """A schema of the same bytes, by which the library gives each value as the file has it.

    It would make objects of logical types, which respells some and fails on others. And it names
    a union's branch only if that is a named type, so an int or a float goes in a record.
    """

    def branch(each: Any) -> Any:
        kind = each["type"] if isinstance(each, dict) else each
        if kind not in ("int", "float"):
            return _as_stored(each, numbers)
        field = {"name": kind, "type": kind}
        return {"type": "record", "name": f"{_BOX}{next(numbers)}", "fields": [field]}

    if isinstance(schema, list):
        return list(map(branch, schema))
    if not isinstance(schema, dict):
        return schema
    bare = {key: value for key, value in schema.items() if key not in ("logicalType", "default")}
    for key in {"type", "items", "values"} & bare.keys():
        bare[key] = _as_stored(bare[key], numbers)
    if "fields" in bare:
        bare["fields"] = [_as_stored(each, numbers) for each in bare["fields"]]
    return bare


def _scalar(schema: dict[str, Any], value: Any) -> Any:
    logical = logical_scalar(schema) if "logicalType" in schema else None
    if logical and logical.kind is Kind.DECIMAL:
        return format(Decimal(f"{int.from_bytes(value, signed=True)}E-{logical.scale}"), "f")
    if logical and not logical.is_avro_string:
        # A time with no text stays a number, which the reader then reports.
        with suppress(OverflowError):
            return printed(logical, value)
    if isinstance(value, bytes):
        return value.decode("latin-1")
    return float_json(value) if isinstance(value, float) else value
