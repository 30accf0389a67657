"""Node's plain values: the objects and arrays that `JSON.parse` gives for the user's sample."""

import json
from dataclasses import replace

from wiremark.codegen.naming import Names
from wiremark.codegen.source_text import function_numbers, text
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
    Struct,
    StructRef,
    Type,
    Variant,
    kind_name,
    required,
)
from wiremark.data.scalars import Kind
from wiremark.languages.codec import Header
from wiremark.languages.fit import wire_keys
from wiremark.languages.node.emit.naming import STYLE
from wiremark.languages.node.emit.scalars import SCALARS
from wiremark.languages.node.emit.syntax import (
    INHERITED_KEYS,
    block,
    literal,
    property_name,
    property_of,
    with_item,
)


def with_wire_keys(schema: Schema, header: Header) -> Schema:
    """A property's name is its key, so one that the library cannot keep is renamed throughout."""
    names, structs = Names(schema, STYLE), {}
    for name, struct in schema.structs.items():
        keys = wire_keys(header, names, name)
        fields = tuple(replace(each, key=keys[each.key]) for each in struct.fields)
        variants = tuple(
            replace(
                each,
                keys=tuple(keys[key] for key in each.keys),
                needed=tuple(keys[key] for key in each.needed),
            )
            for each in struct.variants
        )
        structs[name] = replace(struct, fields=fields, variants=variants)
    return replace(schema, structs=structs)


def field_value(schema: Schema, struct: Struct, member: Field) -> str:
    """An expression for a field of the plain value `value`; null or undefined if it is absent."""
    held, may_be_absent = property_of("value", member.key), isinstance(member.type, Optional)
    if schema.is_bare(struct):
        kind = schema.json_kind(member.type)
        return f'(kindOf(value) === "{kind}" ? value : null)' if may_be_absent else "value"
    if may_be_absent and member.key in INHERITED_KEYS:
        return f"(Object.hasOwn(value, {literal(member.key)}) ? {held} : null)"
    return held


def has_marker(schema: Schema, struct: Struct, variant: Variant) -> str:
    marker = next(each for each in struct.fields if each.key == variant.marker)
    return f"{field_value(schema, struct, marker)} != null"


def assemble_part(
    schema: Schema, struct: Struct, values: dict[str, str], variant: Variant | None = None
) -> list[str]:
    """As `assemble`, given expressions by key. A field that has none is absent."""
    needed = variant.needed if variant else ()
    fields = tuple(
        replace(each, type=required(each.type)) if each.key in needed else each
        for each in struct.fields
        if each.key in values or not each.omitted_when_absent
    )
    ordered = [values.get(each.key, "null") for each in fields]
    return assemble(schema, Struct(fields, struct.role), ordered)


def assemble(schema: Schema, struct: Struct, values: list[str]) -> list[str]:
    """Statements that return a plain struct, given an expression for each field, run in order.

    An expression gives null for an absent field, and may use the variable `item`.
    """
    pairs = list(zip(struct.fields, values, strict=True))
    if schema.is_bare(struct):
        choices = [f"if ((item = {value}) !== null) held = item;" for value in values]
        return ["let item, held = null;", *choices, "return held;"]
    leading = []
    while pairs and not pairs[0][0].omitted_when_absent:
        member, value = pairs.pop(0)
        leading.append(f"{property_name(member.key)}: {value},")
    if not pairs:
        return with_item(block("return", leading, ";"))
    lines = block("const value =", leading, ";")
    for member, value in pairs:
        if member.omitted_when_absent:
            lines.append(f"if ((item = {value}) !== null) {_store(member.key, 'item')}")
        else:
            lines.append(_store(member.key, value))
    return with_item([*lines, "return value;"])


def _store(key: str, item: str) -> str:
    if key == "__proto__":
        return f"put(value, {literal(key)}, {item});"
    return f"{property_of('value', key)} = {item};"


def keys_module(schema: Schema) -> str:
    """What a codec may ask of the schema's keys."""
    structs = [schema.structs[each.name] for each in schema.types() if isinstance(each, StructRef)]
    sets = (f"new Set({literal([each.key for each in struct.fields])})" for struct in structs)
    is_bare = schema.root.role is Role.WRAPPER and schema.is_bare(schema.root)
    peeked = schema.structs[schema.peek_root.name].fields if schema.peek_root else ()
    exports = [
        f"exports.structKeys = [{', '.join(sets)}];",
        f"exports.isBare = {literal(is_bare)};",
        f"exports.lastKey = {literal(peeked[0].key if peeked else None)};",
    ]
    return text([['"use strict";'], exports])


def layout_json(schema: Schema) -> str:
    """The schema as data, for the parts of the worker that walk values outside the timer."""
    numbers = function_numbers(schema)

    def describe(type_: Type) -> dict[str, object]:
        match type_:
            case Scalar(kind=Kind.TIMESTAMP) if type_.spelling:
                return {"kind": "string", "timeScale": type_.scale}
            case Scalar():
                return {"kind": str(SCALARS.held_as(type_))}
            case ListOf(element) | MapOf(element):
                return {"kind": kind_name(type_), "element": describe(element)}
            case Optional(inner):
                return describe(inner) | {"optional": True}
            case EnumRef(name):
                return {"kind": "enum", "symbols": schema.enums[name].symbols}
            case StructRef(name):
                struct = schema.structs[name]
                kind = str(struct.role) if schema.is_bare(struct) else "struct"
                return {"kind": kind, "id": numbers[type_]}

    structs = {
        number: [
            {
                "key": each.key,
                "type": describe(each.type),
                "omitted": each.omitted_when_absent,
                "jsonKind": schema.json_kind(each.type),
            }
            for each in schema.structs[type_.name].fields
        ]
        for type_, number in numbers.items()
        if isinstance(type_, StructRef)
    }
    last = schema.peek_root and describe(schema.peek_root)
    return json.dumps({"root": describe(StructRef(ROOT)), "last": last, "structs": structs})
