"""The names of types, and of the functions that generated code has for them."""

import re

from wiremark.codegen.naming import Names, Scope, Style, camel, pascal, upper_snake
from wiremark.data.model import ROOT, EnumRef, Schema, StructRef, Type, layers, required

# The classes that declarations of types refer to.
_CLASSES = frozenset(["Array", "Buffer", "Date", "Object", "PreciseDate", "Uint8Array"])
STYLE = Style(camel, upper_snake, reserved_types=_CLASSES)


def type_names(schema: Schema) -> dict[str, str]:
    names = Names(schema, STYLE)
    root = names.types[ROOT]
    # A user's own schema may give its root any name, and TypeScript's own are in lower case.
    if root in _CLASSES or not re.match("[A-Z]", root):
        root = names.top_level.claim(f"{root} record", pascal, "type")
    return names.types | {ROOT: root}


def function_suffixes(schema: Schema) -> dict[Type, str]:
    """A type with no name of its own is named after the first field that holds it."""
    names = type_names(schema)
    scope = Scope(names.values())
    refs: list[StructRef | EnumRef] = [*map(StructRef, schema.structs), *map(EnumRef, schema.enums)]
    suffixes: dict[Type, str] = {each: names[each.name] for each in refs}
    for name, struct in schema.structs.items():
        for member in struct.fields:
            label = f"{names[name]} {member.key}"
            for held in dict.fromkeys(map(required, reversed([*layers(member.type)]))):
                if held not in suffixes:
                    suffixes[held] = scope.claim(label, pascal, "type")
                label += " element"
    return suffixes
