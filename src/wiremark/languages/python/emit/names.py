"""Readable identifiers, for code that a user keeps."""

import re
from keyword import iskeyword

from wiremark.codegen.naming import Names, Scope, Style, snake, upper_snake
from wiremark.data.model import Schema, Struct

_IMPORTED = "Any Decimal Literal NotRequired TypeAlias TypeAliasType TypedDict"
RESERVED_TYPES = frozenset(["None", "True", "False", *_IMPORTED.split()])
_STYLE = Style(snake, upper_snake, reserved_types=RESERVED_TYPES)
# An attribute of such a name would hide the type from the annotations of its class.
_IN_ANNOTATIONS = ("bool", "bytes", "datetime", "dict", "float", "int", "list", "str")


def check_imports(schema: Schema) -> list[str]:
    """Only a scaffold has that module."""
    statement = "from wiremark_checks import class_check, exact_time, key_check, whole_uuid"
    return [statement] if schema.published else []


def type_names(schema: Schema) -> dict[str, str]:
    return Names(schema, _STYLE).types


def attribute_names(schema: Schema, struct: Struct) -> list[str]:
    """A worker's are numbered, as a library's base class may reserve any word."""
    if not schema.published:
        return [f"f{number}" for number in range(len(struct.fields))]
    scope = Scope()
    names = [scope.claim(each.key, snake, "field") for each in struct.fields]
    return [f"{each}_" if iskeyword(each) or each in _IN_ANNOTATIONS else each for each in names]


def function_stem(type_name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", type_name).lower()
