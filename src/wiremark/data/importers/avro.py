"""Imports an Avro schema, after fastavro has checked it and spelled out its names."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from fastavro.schema import SchemaParseException, UnknownType, parse_schema

from wiremark.data.given import NO_HINTS, Dialect, FieldHints, GivenSchema, Source
from wiremark.data.importers.avro_names import declaration_of
from wiremark.data.importers.draft import Draft, Member, Place
from wiremark.data.importers.root_choice import evident_root, named_root
from wiremark.data.model import (
    AvroLayout,
    Enum,
    Field,
    ListOf,
    MapOf,
    Optional,
    Role,
    Scalar,
    Type,
    optional,
    required,
)
from wiremark.data.scalars import Kind, decimal, timestamp
from wiremark.errors import InputError

_PRIMITIVES = {
    "boolean": Scalar.BOOL,
    "int": Scalar.I32,
    "long": Scalar.I64,
    "float": Scalar.F32,
    "double": Scalar.F64,
    "string": Scalar.STRING,
    "bytes": Scalar.BYTES,
    "fixed": Scalar.BYTES,
}
_SCALES = {"timestamp-millis": 3, "timestamp-micros": 6, "timestamp-nanos": 9}
_PLAUSIBLE = {
    "time-millis": FieldHints(minimum=0, maximum=86_400 * 10**3 - 1),
    "time-micros": FieldHints(minimum=0, maximum=86_400 * 10**6 - 1),
}
_RECORDS = ("record", "error")
_Finder: TypeAlias = Callable[[str], Any]


def import_avro(
    document: Any, path: Path | None, type_name: str | None, include: Sequence[Path] = ()
) -> GivenSchema:
    """Without a path, the document must declare all that it uses."""
    named: dict[str, Any] = {}
    others: list[Path] = []
    root = _parsed(document, partial(declaration_of, path, include, others), named, ())
    importer, place = _Importer(named), Place()
    records = [name for name, each in named.items() if each["type"] in _RECORDS]
    if type_name is not None:
        root = named_root(type_name, records)
    elif isinstance(root, list) and records:
        # A list at the top is how one file declares several types.
        root = evident_root(records, {used for name in records for used in _used(named[name])})
        if len(records) > 1:
            importer.draft.note(place, f"the records are taken to be {root}; --type picks another")
    elif isinstance(root, dict) and root["type"] == "array":
        importer.draft.note(place, "the schema is of a list, and its elements are the records")
        root = root["items"]
    type_, hints = importer.type(root, place, as_root=True)
    given = importer.draft.finish(type_, hints, Dialect.AVRO_JSON)
    return replace(given, source=Source("avro", root, named, tuple(dict.fromkeys(others))))


def _parsed(document: Any, find: _Finder, named: dict[str, Any], waiting: tuple[str, ...]) -> Any:
    """Parses a schema into `named`, and first the declaration of any type that it lacks."""
    while True:
        known = dict(named)
        try:
            parsed = parse_schema(document, known)
        except UnknownType as error:
            name = str(error.name)
            if name not in waiting and (declaration := find(name)):
                _parsed(declaration, find, named, (*waiting, name))
            if name not in named:
                where = "in it, beside it or under a folder of -I"
                raise InputError(f"the Avro type {name} is not declared {where}") from error
        except SchemaParseException as error:
            raise InputError(f"not valid Avro: {error}") from error
        except KeyError as error:
            raise InputError(f"not valid Avro: a type or field lacks its {error}") from error
        except (TypeError, AttributeError, ValueError) as error:
            raise InputError(f"not valid Avro: a type or field is malformed ({error})") from error
        else:
            named.update(known)
            return parsed


def _used(record: dict[str, Any]) -> Iterator[str]:
    pending = [each["type"] for each in record["fields"]]
    while pending:
        schema = pending.pop()
        if isinstance(schema, list):
            pending += schema
        elif isinstance(schema, dict):
            pending += [schema[key] for key in ("name", "items", "values") if key in schema]
        elif schema != record["name"]:
            yield schema


class _Importer:
    def __init__(self, named: dict[str, Any]) -> None:
        self._named = named
        self.draft = Draft()

    def type(self, schema: Any, place: Place, as_root: bool = False) -> tuple[Type, FieldHints]:
        if isinstance(schema, list):
            return self._union(schema, place)
        schema = self._definition(schema)
        kind = schema["type"]
        if kind == "null":
            return self._union([schema], place)
        if kind in ("array", "map") and self._is_null(schema.get("items", schema.get("values"))):
            raise place.refusal(
                f"the values of this {kind} are of the type null, which has no bytes"
            )
        if kind == "array":
            element, hints = self.type(schema["items"], place.element())
            return ListOf(element), hints
        if kind == "map":
            element, hints = self.type(schema["values"], place.entry())
            return MapOf(element), hints

        label = _label(schema)
        short = label.rpartition(".")[2]
        type_: Type
        hints = NO_HINTS
        if kind in _RECORDS:
            members = partial(self._fields, schema, place)
            type_ = self.draft.struct(label, None if as_root else short, place, members)
        elif kind == "enum":
            if not schema["symbols"]:
                raise place.refusal("an enum with no symbols has no values")
            type_ = self.draft.enum(label, short, Enum(tuple(schema["symbols"])))
        else:
            type_, hints = self._scalar(schema, place)
        return type_, replace(hints, branch_names=(label, short))

    def _definition(self, schema: Any) -> dict[str, Any]:
        found: dict[str, Any] = (
            self._named.get(schema, {"type": schema}) if isinstance(schema, str) else schema
        )
        return found

    def _scalar(self, schema: dict[str, Any], place: Place) -> tuple[Type, FieldHints]:
        kind, logical = schema["type"], str(schema.get("logicalType", ""))
        if kind == "fixed" and (type(schema["size"]) is not int or schema["size"] < 0):
            raise place.refusal("the size of a fixed must be a whole number")
        size = schema["size"] if kind == "fixed" else None
        if scalar := logical_scalar(schema):
            return replace(
                scalar, avro_size=size if scalar.kind is Kind.DECIMAL else None
            ), NO_HINTS
        if logical:
            self.draft.note(place, f"the logical type {logical} is measured as its plain {kind}")
        if _PRIMITIVES[kind] != Scalar.BYTES:
            return _PRIMITIVES[kind], _PLAUSIBLE.get(logical, NO_HINTS)
        self.draft.note(place, "a sample spells these bytes as Avro does, a character for each")
        return replace(Scalar.BYTES, avro_size=size), NO_HINTS

    def _fields(self, record: dict[str, Any], place: Place) -> Iterator[Member]:
        for field in record["fields"]:
            key, aliases = field["name"], field.get("aliases", [])
            if not all(isinstance(each, str) for each in [key, *aliases]):
                raise place.refusal("the name of a field must be a string")
            type_, hints = self.type(field["type"], place.field(key))
            # Avro's JSON encoding writes every field, an absent one as null.
            layout = AvroLayout(is_null=True) if self._is_null(field["type"]) else _layout(hints)
            member = Field(key, type_, writes_null=isinstance(type_, Optional), avro=layout)
            default = _default(type_, field.get("default"))
            yield member, replace(hints, other_keys=tuple(aliases), default=default)

    def _is_null(self, schema: Any) -> bool:
        return not isinstance(schema, list) and self._definition(schema)["type"] == "null"

    def _union(self, union: list[Any], place: Place) -> tuple[Type, FieldHints]:
        if any(isinstance(each, list) for each in union):
            raise place.refusal("a union may not hold another union")
        branches = {_label(self._definition(each)): each for each in union}
        if len(branches) < len(union) or not union:
            raise place.refusal("a union needs at least one type, and each type only once")
        # A union of one type writes what it would with a null after it that is never used.
        null_at = [*branches, "null"].index("null")
        nullable = branches.pop("null", None) is not None or len(branches) == 1
        if not branches:
            self.draft.note(place, "the schema allows no value but null: it is an optional string")
            return Optional(Scalar.STRING), FieldHints(choices=(None,))
        type_: Type
        if len(branches) == 1:
            type_, hints = self.type(branches.popitem()[1], place)
        else:
            self.draft.note(place, "a union is a struct with a field for each of its types")
            name = place.key[:1].upper() + place.key[1:]
            members = partial(self._alternatives, branches, place)
            type_, hints = self.draft.struct(id(union), name, place, members, Role.MIXED), NO_HINTS
        if nullable:
            return optional(type_), replace(hints, avro_nulls=(null_at, *hints.avro_nulls))
        return type_, hints

    def _alternatives(self, branches: dict[str, Any], place: Place) -> Iterator[Member]:
        short = [label.rpartition(".")[2] for label in branches]
        keys = short if len(set(short)) == len(short) else list(branches)
        for key, schema in zip(keys, branches.values(), strict=True):
            type_, hints = self.type(schema, place)
            yield Field(key, optional(type_), avro=_layout(hints)), hints


def _layout(hints: FieldHints) -> AvroLayout | None:
    return AvroLayout(hints.avro_nulls) if any(hints.avro_nulls) else None


def logical_scalar(schema: dict[str, Any]) -> Scalar | None:
    """Avro's rule is to ignore a logical type that is unknown or does not suit its type."""
    match schema["type"], schema.get("logicalType"):
        case "long", str(name) if name in _SCALES:
            return timestamp(_SCALES[name])
        case "int", "date":
            return Scalar.DATE
        case "string", "uuid":
            return replace(Scalar.UUID, is_avro_string=True)
        case "fixed", "uuid" if schema["size"] == 16:
            return Scalar.UUID
        case (("bytes" | "fixed"), "decimal") if schema.get("precision"):
            return decimal(schema["precision"], schema.get("scale", 0))
        case _:
            return None


def _default(type_: Type, default: Any) -> Any:
    """A decimal's default is its bytes, however the sample spells its own."""
    held = required(type_)
    if isinstance(held, Scalar) and held.kind is Kind.DECIMAL and isinstance(default, str):
        unscaled = int.from_bytes(default.encode("latin-1", "replace"), signed=True)
        return Decimal(f"{unscaled}E-{held.scale}")
    return default


def _label(schema: dict[str, Any]) -> str:
    """What Avro's JSON encoding calls a type in a union."""
    label: str = schema["name" if schema["type"] in (*_RECORDS, "enum", "fixed") else "type"]
    return label
