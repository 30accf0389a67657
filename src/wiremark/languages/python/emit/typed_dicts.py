"""The types of the plain values, with readable names: TypedDicts, Literals and unions."""

from collections.abc import Callable, Container, Iterable
from keyword import iskeyword

from wiremark.codegen.source_text import indent, text
from wiremark.data.model import (
    Field,
    Optional,
    Role,
    Scalar,
    Schema,
    StructRef,
    Type,
    leaf,
    required,
)
from wiremark.data.type_syntax import TypeSyntax
from wiremark.languages.python.emit.names import type_names
from wiremark.languages.python.emit.plain import CONTAINERS, block
from wiremark.languages.python.emit.scalars import SCALARS, holds_numbers, worker_kind

# What json.loads gives, where the plain value is something else.
_AS_PARSED = {"bytes": "str", "timestamp": "str", "number": "float"}


def typed_dicts(schema: Schema, *, as_parsed: bool = False) -> str:
    """With `as_parsed`, the types are those of the sample as `json.loads` gives it."""
    names, others = type_names(schema), _AS_PARSED if as_parsed else {}
    syntax = TypeSyntax(
        lambda each: others.get(worker_kind(each), SCALARS.plain(each)),
        names.__getitem__,
        *CONTAINERS,
    )
    blocks = [
        [f"{names[name]} = Literal[{', '.join(map(repr, enum.symbols))}]"]
        for name, enum in schema.enums.items()
    ]
    declared: set[str] = set()

    def annotation(type_: Type) -> str:
        return quoted_if_ahead(syntax.spell(type_), [type_], declared)

    for name in innermost_first(schema):
        struct = schema.structs[name]
        if schema.is_bare(struct) or (as_parsed and struct.role is not Role.RECORD):
            is_mixed = struct.role is Role.MIXED
            held = [required(each.type) if is_mixed else each.type for each in struct.fields]
            union = " | ".join(dict.fromkeys(map(syntax.spell, held)))
            alias = quoted_if_ahead(union, held, declared)
            blocks.append([f"{names[name]}: TypeAlias = {alias}"])
            # A quoted alias is a string, which `|` does not take.
            declared.update([name] if alias == union else [])
        else:
            blocks.append(typed_dict(names[name], struct.fields, annotation))
            declared.add(name)
    imports = ["from typing import Literal, NotRequired, TypeAlias, TypedDict"]
    if holds_numbers(schema) and not as_parsed:
        imports.insert(0, "from decimal import Decimal")
    if Scalar.TIMESTAMP in schema.types() and not as_parsed:
        imports.insert(0, "from datetime import datetime")
    return text([imports, *blocks])


def typed_dict(name: str, fields: Iterable[Field], annotation: Callable[[Type], str]) -> list[str]:
    entries = {
        each.key: f"NotRequired[{annotation(each.type)}]"
        if isinstance(each.type, Optional)
        else annotation(each.type)
        for each in fields
    }
    if all(map(_can_be_attribute, entries)):
        return block(f"class {name}(TypedDict)", [f"{k}: {it}" for k, it in entries.items()])
    lines = [f"{key!r}: {it}," for key, it in entries.items()]
    return [f'{name} = TypedDict("{name}", {{', *indent(lines, "    "), "})"]


def _can_be_attribute(key: str) -> bool:
    # Python normalizes identifiers, and mangles those with two underscores in front.
    return key.isascii() and key.isidentifier() and not iskeyword(key) and not key.startswith("__")


def innermost_first(schema: Schema) -> list[str]:
    """Each struct comes after those that it holds, unless they hold it too."""
    found: list[str] = []
    entered: set[str] = set()

    def enter(name: str) -> None:
        if name not in entered:
            entered.add(name)
            for each in schema.structs[name].fields:
                if isinstance(held := leaf(each.type), StructRef):
                    enter(held.name)
            found.append(name)

    for name in schema.structs:
        enter(name)
    return found


def quoted_if_ahead(spelled: str, types: Iterable[Type], declared: Container[str]) -> str:
    structs = (each.name for each in map(leaf, types) if isinstance(each, StructRef))
    return spelled if all(name in declared for name in structs) else f'"{spelled}"'
