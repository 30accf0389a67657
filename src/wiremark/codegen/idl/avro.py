"""A schema lowered to Avro: what the .avsc file and each language's mapping are made from.

Avro resolves two schemas by name, so a field or symbol is named as its key wherever that is legal.
A u64 is a long of the same bits, as in Avro's own bridge to protobuf. A mixed value is a union,
and so are a struct's variants, in a last field.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from wiremark.codegen.idl.scalars import AVRO_FIXED, IDL_SCALARS
from wiremark.codegen.naming import Case, Names, Scope, Style, pascal, snake, upper_snake
from wiremark.codegen.plan import MappedTypes
from wiremark.data.model import (
    ROOT,
    WRAPPED_KEY,
    EnumRef,
    Field,
    ListOf,
    MapOf,
    Optional,
    Role,
    Scalar,
    Schema,
    StructRef,
    Type,
    Variant,
    required,
)

NAMESPACE = "wiremark.idl"

_LEGAL = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
# What the code from Avro's own compiler names without a qualifier.
_RESERVED_TYPES = """BinaryMessageDecoder BinaryMessageEncoder Boolean Builder Double Float
    IndexOutOfBoundsException Integer JsonSchemaParser Long Object Override SchemaStore SpecificData
    String SuppressWarnings Utf8"""
_RESERVED_SYMBOLS = ("org", "_")
_STYLE = Style(snake, upper_snake, reserved_types=frozenset(_RESERVED_TYPES.split()))


@dataclass(frozen=True)
class AvroField:
    key: str
    name: str
    type: Type
    aliases: tuple[str, ...] = ()
    has_default: bool = False
    # The place of null in each union that has it, from the outermost; by default it is first.
    nulls: tuple[int, ...] = ()


@dataclass(frozen=True)
class Branch:
    """An alternative of a mixed value."""

    source: Field
    # The alternative's own type, or that of its box: a record of one field, which takes no bytes.
    type: Type

    @property
    def boxed(self) -> bool:
        return self.type != required(self.source.type)


@dataclass(frozen=True)
class VariantUnion:
    """A record's last field: a union of null and a record for each variant."""

    name: str
    # Each record mirrors a part of the same plain struct, in which each of its fields is optional.
    members: list[tuple[Variant, StructRef]]


class AvroFile:
    """Its tables are keyed as the schema's are, with more keys for the records that it adds.

    Without `annotated`, a logical type with a spelling is declared as the type beneath it. That
    changes no byte, and keeps a library from making objects that the mapping has no use for.
    """

    def __init__(self, schema: Schema, *, annotated: bool = True) -> None:
        self.schema, self._annotated = schema, annotated
        self._names = Names(schema, _STYLE)
        self.namespace = schema.published.package if schema.published else NAMESPACE
        # The full name of each type of the user's own schema, by its short one.
        self._given_names: dict[str, str] = {}
        given = schema.published.avro_names if schema.published else {}
        if ROOT in given:
            self.namespace = given[ROOT].rpartition(".")[0]
        self.type_names = self._names.types | {
            name: self._short_name(full_name) for name, full_name in given.items()
        }
        self.symbols = {
            name: _legal_names(enum.symbols, upper_snake, "value", _RESERVED_SYMBOLS)
            for name, enum in schema.enums.items()
        }
        self.records: dict[str, list[AvroField]] = {}
        self.unions: dict[str, list[Branch]] = {
            name: []
            for name, struct in schema.structs.items()
            if struct.role is Role.MIXED and len(struct.fields) > 1 and name != ROOT
        }
        # By record. `records` has only its common fields, less any of the type null.
        self.variants: dict[str, VariantUnion] = {}
        # The name of each scalar that is a fixed.
        self.fixed = {
            each: self._short_name(each.avro_name)
            if each.avro_name
            else self._names.top_level.claim(f"{each} fixed {size}", pascal, "type")
            for each in schema.types()
            if isinstance(each, Scalar) and (size := IDL_SCALARS[each].avro_size) is not None
        }
        for name, struct in schema.structs.items():
            if name in self.unions:
                self._add_branches(name)
            else:
                self.records[name] = self._fields(name, struct.common_fields)
                self._add_variants(name)
        self._copy_peeked_field()

    def _short_name(self, full_name: str) -> str:
        short = full_name.rpartition(".")[2]
        self._given_names[short] = full_name
        return short

    def full_name(self, short: str) -> str:
        """Of a value of `type_names` or `fixed`. A user's type may be in another namespace."""
        return self._given_names.get(short) or f"{self.namespace}.{short}".removeprefix(".")

    def _head(self, kind: str, short: str) -> dict[str, Any]:
        head = {"type": kind, "name": short}
        namespace = self.full_name(short).rpartition(".")[0]
        return head | {"namespace": namespace} if self._given_names else head

    def _reference(self, short: str) -> str:
        return self._given_names.get(short, short)

    def _copy_peeked_field(self) -> None:
        # Avro resolves by name, and a key's name may depend on those of the other fields.
        if self.schema.peek_root:
            keys = [each.key for each in self.schema.peeked_fields]
            peeked = [each for each in self.records[ROOT] if each.key in keys]
            self.records[self.schema.peek_root.name] = peeked

    def _add_variants(self, name: str) -> None:
        struct = self.schema.structs[name]
        members = [
            (each, self.add_record(each.name, self._fields(name, struct.fields_of(each))))
            for each in struct.variants
        ]
        if members:
            own = Scope(each.name for each in self.records[name]).claim("kind", snake, "field")
            self.variants[name] = VariantUnion(own, members)

    def _fields(self, record: str, fields: list[Field]) -> list[AvroField]:
        names, former = (
            _legal_names([each.key for each in version], snake, "field")
            for version in (self.schema.structs[record].fields, self.schema.earlier_fields(record))
        )
        return [
            AvroField(
                each.key,
                names[each.key],
                each.type,
                (former[each.former_key],) if each.former_key in former else (),
                each.has_default,
                each.avro.nulls if each.avro else (),
            )
            for each in fields
            if not (each.avro and each.avro.is_null)
        ]

    def add_record(self, label: str, fields: list[AvroField]) -> StructRef:
        name = self._names.top_level.claim(label, pascal, "type", "variant")
        key = f"\0added {name}"
        self.type_names[key], self.records[key] = name, fields
        return StructRef(key)

    def rename_fields(self, record: str, names: Mapping[str, str], *, alias: bool = True) -> None:
        """For a language that needs other names, by key. With `alias`, former names still match."""
        for index, each in enumerate(fields := self.records[record]):
            if names.get(each.key, each.name) != each.name:
                aliases = (*each.aliases, each.name) if alias else each.aliases
                fields[index] = replace(each, name=names[each.key], aliases=aliases)
        self._copy_peeked_field()

    def mapped_types(self, differs: Callable[[Type], bool]) -> MappedTypes:
        """Those that need lift and lower: what a language holds otherwise, and renamed symbols."""
        renamed = {EnumRef(name) for name, own in self.symbols.items() if [*own] != [*own.values()]}
        return MappedTypes(self.schema, lambda type_: type_ in renamed or differs(type_))

    def differs_from_json(self, name: str) -> bool:
        """Whether a record's fields are other than the keys of the object in the user's JSON."""
        renamed = any(each.key != each.name for each in self.records[name])
        struct = self.schema.structs[name]
        return (
            renamed or len(self.records[name]) < len(struct.fields) or self.schema.is_bare(struct)
        )

    def branch_name(self, type_: Type) -> str:
        """What libraries call the branch of a union that holds this type."""
        is_named = isinstance(type_, StructRef | EnumRef) or type_ in self.fixed
        return self.full_name(self.kind(type_)) if is_named else self.kind(type_)

    def kind(self, type_: Type) -> str:
        """What a union may hold only one of: a primitive, array, map, or the name of a type."""
        match type_:
            case Scalar():
                return self.fixed.get(type_, IDL_SCALARS[type_].avro)
            case ListOf():
                return "array"
            case MapOf():
                return "map"
            case StructRef(name) | EnumRef(name) if name not in self.unions:
                return self.type_names[name]
            case StructRef() | EnumRef() | Optional():
                return "union"

    def _add_branches(self, name: str) -> None:
        # A union may not hold a union. A collection of collections or unions is boxed too: some
        # libraries cannot tell two of them apart, and recursion must pass through a name.
        taken, unnamed = {"union"}, ("array", "map", "union")
        for member in self.schema.structs[name].fields:
            held = required(member.type)
            nested = isinstance(held, ListOf | MapOf) and self.kind(held.element) in unnamed
            if nested or self.kind(held) in taken:
                label = f"{self.type_names[name]} {member.key}"
                held = self.add_record(
                    label, [AvroField(WRAPPED_KEY, WRAPPED_KEY, held, nulls=_nulls(member))]
                )
            taken.add(self.kind(held))
            self.unions[name].append(Branch(member, held))

    def declarations(self) -> list[Any]:
        """The roots as JSON values, with each type declared where it is first used."""
        declared: set[str] = set()
        return [
            {"type": "record", "name": self.type_names[root.name], "namespace": self.namespace}
            | self._json(root, declared)
            for root in self.schema.roots
        ]

    def _json(self, type_: Type, declared: set[str], nulls: tuple[int, ...] = ()) -> Any:
        match type_:
            case Scalar():
                return self._scalar(type_, declared)
            case ListOf(element):
                return {"type": "array", "items": self._json(element, declared, nulls)}
            case MapOf(element):
                return {"type": "map", "values": self._json(element, declared, nulls)}
            case Optional(inner):
                held, at = self._json(inner, declared, nulls[1:]), nulls[0] if nulls else 0
                branches = held if isinstance(held, list) else [held]
                return [*branches[:at], "null", *branches[at:]]
            case StructRef(name) if name in self.unions:
                return [
                    self._json(it.type, declared, _nulls(it.source)) for it in self.unions[name]
                ]
            case StructRef(name) | EnumRef(name) if name in declared:
                return self._reference(self.type_names[name])
            case EnumRef(name):
                declared.add(name)
                symbols = list(self.symbols[name].values())
                enum = self._head("enum", self.type_names[name]) | {"symbols": symbols}
                unknown = self.schema.enums[name].unknown
                return enum if unknown is None else enum | {"default": self.symbols[name][unknown]}
            case StructRef(name):
                declared.add(name)
                head = self._head("record", self.type_names[name])
                fields = [self._field(each, declared) for each in self.records[name]]
                if union := self.variants.get(name):
                    branches = [self._json(record, declared) for _, record in union.members]
                    fields.append(
                        {"name": union.name, "type": ["null", *branches], "default": None}
                    )
                return head | {"fields": fields}

    def _scalar(self, scalar: Scalar, declared: set[str]) -> Any:
        kind, row = self.kind(scalar), IDL_SCALARS[scalar]
        logical = row.avro_logical if self._annotated or not scalar.spelling else None
        if row.avro != AVRO_FIXED:
            return {"type": kind, **logical} if logical else kind
        if (mark := f"\0fixed {kind}") in declared:
            return self._reference(kind)
        declared.add(mark)
        return self._head(AVRO_FIXED, kind) | {"size": row.avro_size, **(logical or {})}

    def _field(self, field: AvroField, declared: set[str]) -> dict[str, Any]:
        written = {"name": field.name, "type": self._json(field.type, declared, field.nulls)}
        # A default is of a union's first branch.
        if isinstance(field.type, Optional) and not any(field.nulls[:1]):
            written["default"] = None
        elif field.has_default:
            written["default"] = self._zero(required(field.type))
        if field.aliases:
            written["aliases"] = list(field.aliases)
        return written

    def _zero(self, type_: Type) -> Any:
        match type_:
            case Optional():
                return None
            case Scalar():
                row = IDL_SCALARS[type_]
                zeros = {"boolean": False, "string": "", "bytes": "\0" if row.avro_logical else ""}
                return (zeros | {AVRO_FIXED: "\0" * (row.avro_size or 0)}).get(row.avro, 0)
            case ListOf():
                return []
            case MapOf():
                return {}
            case EnumRef(name):
                return next(iter(self.symbols[name].values()))
            case StructRef(name) if name in self.unions:
                return self._zero(self.unions[name][0].type)
            case StructRef(name):
                return {each.name: self._zero(each.type) for each in self.records[name]}


def _nulls(alternative: Field) -> tuple[int, ...]:
    return alternative.avro.nulls if alternative.avro else ()


def _legal_names(
    keys: Iterable[str], case: Case, fallback: str, reserved: tuple[str, ...] = ()
) -> dict[str, str]:
    legal = {key: bool(_LEGAL.fullmatch(key)) and key not in reserved for key in keys}
    scope = Scope([*reserved, *filter(legal.get, legal)])
    return {key: key if kept else scope.claim(key, case, fallback) for key, kept in legal.items()}


def avro_text(schema: Schema) -> str:
    """The .avsc file."""
    return json.dumps(AvroFile(schema).declarations()[0], indent=2) + "\n"
