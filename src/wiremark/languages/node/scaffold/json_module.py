"""`fromJson` and `toJson`: the schema in the terms of support/json-types.js."""

from wiremark.codegen.idl.proto import by_integer_type
from wiremark.codegen.source_text import text
from wiremark.data.model import (
    ROOT,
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
    leaf,
    required,
)
from wiremark.data.scalars import Kind
from wiremark.languages.node.emit.checks import decimal_limits, time_limits
from wiremark.languages.node.emit.naming import type_names
from wiremark.languages.node.emit.syntax import block, literal, property_name

_INTEGERS = {Kind.I32: "int32", Kind.I64: "int64", Kind.U64: "uint64"}
_PROTO_INTEGERS = by_integer_type(int32="int32", int64="int64", uint32="uint32", uint64="uint64")


def json_module(schema: Schema, plain: Schema, idl: str | None) -> str:
    """`schema` has the keys of the JSON, and `plain` the names of the properties."""
    types = _Types(schema, plain, idl)
    root = types.names[ROOT]
    head = [
        f"// Reads and writes {root} records as JSON. What does not fit the schema is an error.",
        '"use strict";',
        'const json = require("./support/json-types.js");',
    ]
    exports = [
        f'exports.fromJson = (text) => {root}.read(json.parse(text), "$");',
        f"exports.toJson = (value) => {root}.write(value);",
    ]
    return text([head, *types.definitions(), exports])


class _Types:
    def __init__(self, schema: Schema, plain: Schema, idl: str | None) -> None:
        self.schema, self.plain, self.idl = schema, plain, idl
        self.names = type_names(schema)
        self.defined = set(schema.enums)

    def definitions(self) -> list[list[str]]:
        blocks = [
            [f"const {self.names[name]} = json.enumeration({literal(enum.symbols)});"]
            for name, enum in self.schema.enums.items()
        ]
        for name in self._inner_first(ROOT, set()):
            blocks.append([f"const {self.names[name]} = {self._struct(name)};"])
            self.defined.add(name)
        return blocks

    def _inner_first(self, name: str, seen: set[str]) -> list[str]:
        seen.add(name)
        order = []
        for held in (leaf(each.type) for each in self.schema.structs[name].fields):
            if isinstance(held, StructRef) and held.name not in seen:
                order += self._inner_first(held.name, seen)
        return [*order, name]

    def _struct(self, name: str) -> str:
        struct = self.schema.structs[name]
        pairs = list(zip(self.plain.structs[name].fields, struct.fields, strict=True))
        if struct.role is Role.RECORD:
            fields = {own.key: self._field(each, own.key) for own, each in pairs}
            record = f"json.record({_object(fields)})"
            variants = literal([_variant(each) for each in struct.variants])
            return f"json.withVariants({record}, {variants})" if struct.variants else record
        is_mixed = struct.role is Role.MIXED
        types = {
            own: self._type(required(each.type) if is_mixed else each.type, each)
            for own, each in pairs
        }
        if not self.schema.is_bare(struct):
            return f"json.firstOf({_object({each.key: it for each, it in types.items()})})"
        kinds = {str(self.schema.json_kind(each.type)): it for each, it in types.items()}
        return f"json.byKind({_object(kinds)})" if is_mixed else "".join(types.values())

    def _field(self, field: Field, property_: str) -> str:
        # Without an IDL, the format itself keeps a null apart from a missing key.
        if field.omitted_when_absent and self.idl:
            type_ = f"json.optional({self._type(required(field.type), field)})"
        else:
            type_ = self._type(field.type, field)
        if field.omits_default and not isinstance(field.type, Optional):
            default = self.schema.default_of(field.type)
            if isinstance(default, bytes | float):
                default = "" if isinstance(default, bytes) else 0
            type_ = f"json.defaulted({type_}, {literal(literal(default))})"
        return type_ if property_ == field.key else f"json.renamed({literal(field.key)}, {type_})"

    def _type(self, type_: Type, field: Field) -> str:
        match type_:
            case Scalar():
                return self._scalar(type_, field)
            case Optional(inner):
                return f"json.nullable({self._type(inner, field)})"
            case ListOf(element):
                return f"json.list({self._type(element, field)})"
            case MapOf(element):
                return f"json.map({self._type(element, field)})"
            case StructRef(name) | EnumRef(name):
                own = self.names[name]
                return own if name in self.defined else f"json.lazy(() => {own})"

    def _scalar(self, scalar: Scalar, field: Field) -> str:
        """It refuses what the format would change."""
        match scalar.kind:
            case Kind.BOOL:
                return "json.boolean"
            case Kind.STRING | Kind.BYTES | Kind.UUID | Kind.DATE:
                return f"json.{scalar}"
            case Kind.I32 | Kind.I64 | Kind.U64:
                declared = field.layout.integer if field.layout and self.idl == "proto" else None
                return f"json.{_PROTO_INTEGERS.get(declared or '', _INTEGERS[scalar.kind])}"
            case Kind.F32 | Kind.F64:
                return "json.float32" if scalar.kind is Kind.F32 and self.idl else "json.float64"
            case Kind.TIMESTAMP:
                if not scalar.spelling:
                    return "json.timestamp"
                return f"json.timeText({time_limits(scalar, self.idl)})"
            case Kind.DECIMAL:
                limits = decimal_limits(scalar, self.idl)
                return f"json.{'decimalNumber' if scalar.is_number else 'decimal'}({limits})"


def _object(members: dict[str, str]) -> str:
    return "\n".join(block("", (f"{property_name(key)}: {it}," for key, it in members.items())))


def _variant(variant: Variant) -> dict[str, object]:
    allows = [key for key in variant.keys if key not in variant.needed]
    return {"needs": variant.needed, **({"allows": allows} if allows else {})}
