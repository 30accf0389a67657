"""Lift and lower between Node's plain values and Avro records as objects.

Where the two forms agree, which for most data is everywhere, a value is passed as it is. A union's
value is bare if its JavaScript type tells the branch, and else in an object keyed by the branch.
"""

import json
from typing import Any

from wiremark.codegen.idl.avro import AvroField, AvroFile, Branch, VariantUnion
from wiremark.codegen.mapping import MappingEmitter
from wiremark.codegen.naming import Scope, snake
from wiremark.codegen.plan import MappingPlan
from wiremark.codegen.scalars import DIRECTIONS, Direction
from wiremark.codegen.source_text import text
from wiremark.data.model import (
    ROOT,
    WRAPPED_KEY,
    EnumRef,
    ListOf,
    MapOf,
    Optional,
    Scalar,
    Schema,
    Struct,
    StructRef,
    Type,
    required,
)
from wiremark.languages.codec import Header
from wiremark.languages.node.emit.checks import (
    checks_import,
    choice_checks,
    mapping_scalars,
    variant_checks,
)
from wiremark.languages.node.emit.naming import function_suffixes
from wiremark.languages.node.emit.plain import assemble_part, field_value, has_marker
from wiremark.languages.node.emit.scalars import AVRO_HELPERS, LOGICAL_MODULES, SCALARS
from wiremark.languages.node.emit.syntax import (
    INHERITED_KEYS,
    block,
    function_of,
    literal,
    prelude,
    symbol_tables,
    with_item,
)

_HELPERS = ", ".join(sorted([*AVRO_HELPERS, "kindOf", "mapValues", "put"]))
# Whether `own`, a bare value of a union, is of an Avro type. Any other is an object.
_TESTS = {
    "bytes": "Buffer.isBuffer(own)",
    "string": 'typeof own === "string"',
    "boolean": 'typeof own === "boolean"',
    **dict.fromkeys(["int", "long", "float", "double"], 'kindOf(own) === "number"'),
    "array": "Array.isArray(own)",
}


def sources(schema: Schema, header: Header) -> dict[str, str]:
    (root, *last), mapping = declared_mapping(schema)
    files = {"schema.json": json.dumps(root), "mapping.js": mapping}
    return files | ({"last.json": json.dumps(last[0] | {"aliases": [ROOT]})} if last else {})


def declared_mapping(schema: Schema) -> tuple[list[Any], str]:
    """The Avro schema of each root, and the module that maps to their records."""
    file = AvroFile(schema, annotated=False)
    for name, fields in file.records.items():
        # Names are not on the wire, and a library may look them up in an ordinary object.
        scope = Scope([*INHERITED_KEYS, *(each.name for each in fields)])
        inherited = [each for each in fields if each.name in INHERITED_KEYS]
        names = {each.key: scope.claim(each.name, snake, "field") for each in inherited}
        file.rename_fields(name, names, alias=False)
    return file.declarations(), _Mapping(file).module()


def _needs_null(field: AvroField) -> bool:
    """A union that does not start with null has no default to stand for a missing key."""
    return isinstance(field.type, Optional) and any(field.nulls[:1])


class _Mapping(MappingEmitter):
    def __init__(self, file: AvroFile) -> None:
        self.file, self.schema = file, file.schema
        self.mapped = file.mapped_types(self._differs)
        plan = MappingPlan(self.mapped.__contains__, file.unions)
        super().__init__(plan, mapping_scalars(self.schema), "avro")
        self.suffixes = function_suffixes(self.schema)

    def _differs(self, type_: Type) -> bool:
        if not isinstance(type_, StructRef):
            return SCALARS.converts(type_, "avro")
        if not (branches := self.file.unions.get(type_.name)):
            fields = self.file.records[type_.name]
            return self.file.differs_from_json(type_.name) or any(map(_needs_null, fields))
        bare = self.schema.is_bare(self.schema.structs[type_.name])
        return not bare or self._is_keyed(branches) or any(each.boxed for each in branches)

    def module(self) -> str:
        exports = [
            'exports.rootSchema = require("./schema.json");',
            f"exports.lift = {self._function('lift', StructRef(ROOT))};",
            f"exports.lower = {self._function('lower', StructRef(ROOT))};",
            f"exports.lowerLast = {self._function('lower', self.schema.peek_root)};",
        ]
        if self.schema.peek_root:
            exports.append('exports.lastSchema = require("./last.json");')
        head = [*prelude(_HELPERS, *LOGICAL_MODULES), *checks_import(self.schema)]
        return text([head, *self.functions(self.mapped), exports])

    def _function(self, direction: Direction, type_: Type | None) -> str:
        if type_ is None or type_ not in self.mapped:
            return "(value) => value"
        if isinstance(type_, Scalar):
            return function_of(self.scalars.conversion(type_, "avro"), direction)
        if isinstance(type_, Optional):
            return (
                f"(item) => (item === null ? null : {self.convert(direction, type_.inner, 'item')})"
            )
        return direction + self.suffixes[type_]

    def call(self, direction: Direction, type_: Type, value: str) -> str:
        return f"{self._function(direction, type_)}({value})"

    def convert_optional(self, direction: Direction, type_: Optional, value: str) -> str:
        return f"((item = {value}) == null ? null : {self.convert(direction, type_.inner, 'item')})"

    def enum_functions(self, type_: EnumRef) -> list[list[str]]:
        return [symbol_tables(self.suffixes[type_], self.file.symbols[type_.name].items())]

    def collection_functions(self, type_: ListOf | MapOf) -> list[list[str]]:
        body = "return all.map({});" if isinstance(type_, ListOf) else "return mapValues(all, {});"
        return [
            block(
                f"function {self._function(way, type_)}(all)",
                [body.format(self._function(way, type_.element))],
            )
            for way in DIRECTIONS
        ]

    def _pair(self, type_: StructRef, lift: list[str], lower: list[str]) -> list[list[str]]:
        return [
            block(f"function lift{self.suffixes[type_]}(value)", with_item(lift)),
            block(f"function lower{self.suffixes[type_]}(own)", lower),
        ]

    def _entries(self, struct: Struct, record: StructRef) -> list[str]:
        """Of the object for a record, which holds all or a part of the plain struct."""
        members, entries = {each.key: each for each in struct.fields}, []
        for own in self.file.records[record.name]:
            lifted = self.lift(own.type, field_value(self.schema, struct, members[own.key]))
            entries.append(f"{own.name}: {lifted}{' ?? null' if _needs_null(own) else ''},")
        return entries

    def _values(self, record: StructRef, holder: str) -> dict[str, str]:
        fields = self.file.records[record.name]
        return {each.key: self.lower(each.type, f"{holder}.{each.name}") for each in fields}

    def struct_functions(self, type_: StructRef) -> list[list[str]]:
        struct = self.schema.structs[type_.name]
        entries = self._entries(struct, type_)
        lower = assemble_part(self.schema, struct, self._values(type_, "own"))
        variants: list[list[str]] = []
        if union := self.file.variants.get(type_.name):
            entries.append(f"{union.name}: variantOf{self.suffixes[type_]}(value),")
            choices, variants = self._variant_functions(type_, union)
            lower = [*choices, *lower]
        return [*self._pair(type_, block("return", entries, ";"), lower), *variants]

    def _variant_functions(
        self, type_: StructRef, union: VariantUnion
    ) -> tuple[list[str], list[list[str]]]:
        """The start of the struct's lower, and the functions that it and the lift call."""
        struct, suffix = self.schema.structs[type_.name], self.suffixes[type_]
        lift, choices, functions = variant_checks(self.schema, struct), ["let part;"], []
        for variant, record in union.members:
            own, start, end = f"own.{union.name}", "return", ";"
            if len(union.members) > 1:
                key = literal(self.file.branch_name(record))
                own, start, end = f"{own}?.[{key}]", f"return {{ {key}:", " };"
            chosen = has_marker(self.schema, struct, variant)
            if self.schema.published:
                chosen = f"variant === {literal(variant.name)}"
            lift += block(f"if ({chosen})", block(start, self._entries(struct, record), end))
            name = f"from{self.file.type_names[record.name]}"
            choices.append(f"if ((part = {own}) != null) return {name}(own, part);")
            values = self._values(type_, "own") | self._values(record, "part")
            lower = assemble_part(self.schema, struct, values, variant)
            functions.append(block(f"function {name}(own, part)", lower))
        body = with_item([*lift, "return null;"])
        functions.append(block(f"function variantOf{suffix}(value)", body))
        return choices, functions

    def union_functions(self, type_: StructRef) -> list[list[str]]:
        struct, branches = self.schema.structs[type_.name], self.file.unions[type_.name]
        lift, lowered = choice_checks(self.schema, struct, [it.source for it in branches]), {}
        for branch in branches:
            held, own, chosen = required(branch.source.type), "own", self._test(branch.type)
            lifted = self.lift(held, "item")
            lifted = f"{{ {WRAPPED_KEY}: {lifted} }}" if branch.boxed else lifted
            if self._is_keyed(branches):
                key = literal(self.file.branch_name(branch.type))
                lifted, own = f"{{ {key}: {lifted} }}", f"own[{key}]"
                chosen = f"{own} !== undefined"
            value = field_value(self.schema, struct, branch.source)
            lift.append(f"if ((item = {value}) != null) return {lifted};")
            own = f"{own}.{WRAPPED_KEY}" if branch.boxed else own
            lowered[branch.source.key] = f"({chosen} ? {self.lower(held, own)} : null)"
        return self._pair(type_, lift, assemble_part(self.schema, struct, lowered))

    def _test(self, type_: Type) -> str:
        if type_ in self.file.fixed:
            return _TESTS["bytes"]
        kind = "string" if isinstance(type_, EnumRef) else self.file.kind(type_)
        return _TESTS.get(kind, 'kindOf(own) === "object"')

    def _is_keyed(self, branches: list[Branch]) -> bool:
        return len({self._test(each.type) for each in branches}) < len(branches)
