"""The plain types as one file that needs only the standard library."""

from dataclasses import replace

from wiremark.codegen.source_text import text
from wiremark.data.model import ROOT, Publication, Role, Scalar, Schema, Type
from wiremark.data.scalars import Kind
from wiremark.languages.codec import Header
from wiremark.languages.go.emit.named import NamedType
from wiremark.languages.go.emit.plain import GoTypes
from wiremark.languages.go.scaffold.json_binding import JsonBinding
from wiremark.languages.go.scaffold.source import (
    SYNTAX,
    joined,
    renamed,
    requalified,
    shipped,
    used_from,
)

_PACKAGE = "main"
_IMPORTS = {"encoding/json": "json", "time": "time"}


def standalone_types(schema: Schema, header: Header) -> str:
    assert header.keys
    schema = replace(schema.with_leaves(_standard), published=Publication(_PACKAGE, ROOT))
    types = GoTypes(schema, header)
    for scalar in types.named:
        if scalar.is_number:
            types.named[scalar] = NamedType("json.Number", "")
    binding = JsonBinding(types, by_tags=True)
    blocks = [[f"package {_PACKAGE}"], *([each.source] for each in types.named.values())]
    for name, struct in schema.structs.items():
        keys = (each.key for each in struct.fields)
        if struct.role is not Role.RECORD or not all(map(header.keys.keeps, keys)):
            blocks += [*binding.methods(name), binding.function(name)]
    sources = {
        "types": types.types_file(),
        "methods": text(blocks),
        "values": shipped("scaffold/files/json_values.go"),
        "times": shipped("worker/times.go"),
    }
    kept = SYNTAX.pruned(sources, keep=types.names.types.values())
    helpers = {name: name[0].lower() + name[1:] for name in used_from("worker", kept.values())}
    calls = {("worker", name): own for name, own in helpers.items()}
    kept["times"] = renamed(kept["times"], helpers)
    return joined(_PACKAGE, (requalified(each, calls) for each in kept.values()), _IMPORTS)


def _standard(type_: Type) -> Type:
    """Go has no type of its own for a UUID or a decimal, and their text loses nothing."""
    if isinstance(type_, Scalar) and type_.kind in (Kind.UUID, Kind.DECIMAL):
        return type_ if type_.is_number else Scalar.STRING
    return type_
