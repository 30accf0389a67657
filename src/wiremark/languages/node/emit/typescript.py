"""TypeScript declarations: of the plain values, or of what `JSON.parse` gives for the sample."""

from wiremark.codegen.source_text import indent, text
from wiremark.data.model import (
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
    leaf,
)
from wiremark.languages.node.emit.naming import type_names
from wiremark.languages.node.emit.scalars import SCALARS
from wiremark.languages.node.emit.syntax import is_identifier, literal

_PARSED_MEANINGS: dict[Type, str] = {
    Scalar.BYTES: "base64",
    Scalar.TIMESTAMP: "timestamp",
    **dict.fromkeys([Scalar.I64, Scalar.U64], "JSON.parse rounds an integer past 2^53"),
}


def parsed_types(schema: Schema) -> str:
    return text(declarations(schema, as_parsed=True))


def declarations(schema: Schema, *, as_parsed: bool) -> list[list[str]]:
    names = type_names(schema)

    def alternatives(type_: Type) -> list[str]:
        match type_:
            case Scalar():
                return [_parsed(schema, type_)] if as_parsed else SCALARS[type_].plain.split(" | ")
            case ListOf(element):
                held = alternatives(element)
                return [f"{held[0]}[]" if len(held) == 1 else f"({' | '.join(held)})[]"]
            case MapOf(element):
                # Record<string, T> could not be part of a recursive alias.
                return [f"{{ [key: string]: {spell(element)} }}"]
            case Optional(inner):
                return [*alternatives(inner), "null"]
            case StructRef(name) | EnumRef(name):
                return [names[name]]

    def spell(*types: Type) -> str:
        return " | ".join(dict.fromkeys(each for one in types for each in alternatives(one)))

    def declare(member: Field) -> str:
        name = member.key if is_identifier(member.key) else literal(member.key)
        held = leaf(member.type)
        meaning = _PARSED_MEANINGS.get(held) if as_parsed else None
        if isinstance(held, Scalar) and held.spelling:
            meaning = str(held)
        mark = "?" if isinstance(member.type, Optional) else ""
        return f"{name}{mark}: {spell(member.type)};" + (f" // {meaning}" if meaning else "")

    blocks = []
    for name, struct in schema.structs.items():
        if schema.is_bare(struct) or (as_parsed and struct.role is not Role.RECORD):
            types = [each.type for each in struct.fields]
            if struct.role is Role.MIXED:
                types = [each.inner for each in types if isinstance(each, Optional)]
            blocks.append([f"export type {names[name]} = {spell(*types)};"])
        else:
            members = indent(map(declare, struct.fields), "  ")
            blocks.append([f"export interface {names[name]} {{", *members, "}"])
    for name, enum in schema.enums.items():
        blocks.append([f"export type {names[name]} = {' | '.join(map(literal, enum.symbols))};"])
    return blocks


def _parsed(schema: Schema, scalar: Scalar) -> str:
    kind = schema.json_kind(scalar) or "number"
    return "boolean" if kind == "bool" else kind
