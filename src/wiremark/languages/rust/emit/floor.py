"""The floor encoding of a schema's types, by the macros of worker/floor.rs."""

from wiremark.codegen.source_text import text
from wiremark.data.model import Scalar
from wiremark.languages.rust.emit.plain import RustTypes


def floor_file(types: RustTypes) -> str:
    schema, settings = types.schema, types.settings
    calls = []
    for name, own in types.names.items():
        kind = "enum" if name in schema.enums else "mixed" if types.is_mixed(name) else "struct"
        calls.append(f"floor_{kind}!({own}: {' '.join(types.members[name].values())});")
    if types.byte_strings:
        calls.append(f"floor_bytes!({settings.bytes});")
    if Scalar.TIMESTAMP in schema.types():
        calls.append(f"floor_timestamp!({settings.timestamp});")
    return text([["use crate::floor::*;", "use crate::plain::*;"], calls])
