"""Readable identifiers that Rust accepts."""

import re

from wiremark.codegen.naming import Scope, pascal, root_names
from wiremark.data.model import Schema

_KEYWORDS = """abstract as async await become box break const continue crate do dyn else enum extern
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return
    self static struct super trait true try type typeof unsafe unsized use virtual where while
    yield"""
KEYWORDS = frozenset(_KEYWORDS.split())
# What generated code and its support name with no path, type parameters included.
_TYPES = """AsRef Base64 Base64Visitor Box Codec D Date DateTime Decimal Default Deserialize
    Deserializer E Error Fixed FlatBufferBuilder Follow Form From HashMap Into Json Logical
    NaiveDate NaiveDateTime Nullable Option OptionalRef Owned Ref Result S Self Serialize
    Serializer String T Time TimeFormat Timestamp Utc Uuid Variant Varying Vec Verifiable"""
_RESERVED_TYPES = frozenset(_TYPES.split())


def field_identifier(name: str) -> str:
    if name in ("crate", "self", "super"):
        return f"{name}_"
    return f"r#{name}" if name in KEYWORDS else name


def in_pascal_case(name: str) -> str:
    """The user's own schema may name its root in any style."""
    is_usual = re.fullmatch(r"[A-Z][A-Za-z0-9]*", name)
    return name if is_usual else Scope().claim(name, pascal, "type")


def type_identifiers(schema: Schema, scope: Scope) -> dict[str, str]:
    """For each struct and enum. A name that is taken gets a word more."""
    names = {}
    for name, given in root_names(schema).items():
        own = in_pascal_case(given)
        names[name] = f"{own}Record" if own in _RESERVED_TYPES else own
        scope.claim(names[name], pascal, "type")
    for name in [*schema.structs, *schema.enums]:
        if name not in names:
            own = Scope().claim(name, pascal, "type")
            is_taken = own in _RESERVED_TYPES or own in names.values()
            names[name] = scope.claim(f"{name} value" if is_taken else name, pascal, "type")
    return {name: names[name] for name in [*schema.structs, *schema.enums]}


def in_function_name(type_name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", type_name).lower()
