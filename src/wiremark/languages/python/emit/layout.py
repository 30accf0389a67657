"""The schema as data, for the code that walks values outside the floor."""

from wiremark.codegen.source_text import text
from wiremark.data.model import (
    ROOT,
    EnumRef,
    ListOf,
    MapOf,
    Optional,
    Scalar,
    Schema,
    StructRef,
    Type,
    kind_name,
)
from wiremark.languages.python.emit.names import type_names
from wiremark.languages.python.emit.scalars import scalars_of, times_arguments, worker_kind


def layout_module(schema: Schema) -> str:
    names = type_names(schema) if schema.published else {name: name for name in schema.structs}

    def describe(type_: Type) -> tuple[object, ...]:
        match type_:
            case Scalar():
                kind = worker_kind(type_)
                return (kind, times_arguments(type_) if kind == "time_text" else type_.scale)
            case ListOf(element) | MapOf(element):
                return (kind_name(type_), describe(element))
            case Optional(inner):
                return describe(inner)
            case EnumRef(name):
                return ("enum", schema.enums[name].symbols)
            case StructRef(name):
                struct = schema.structs[name]
                return (str(struct.role) if schema.is_bare(struct) else "struct", names[name])

    structs = {
        names[name]: {each.key: describe(each.type) for each in struct.fields}
        for name, struct in schema.structs.items()
    }
    last = describe(schema.peek_root) if schema.peek_root else ("struct", None)
    roots = [f"ROOT = {describe(StructRef(ROOT))!a}", f"LAST = {last!a}"]
    return text([[*roots, f"STRUCTS = {structs!a}", f"SCALARS = {sorted(held_kinds(schema))!a}"]])


def held_kinds(schema: Schema) -> set[str]:
    """What `schema_holds` is true for."""
    kinds = set(map(worker_kind, scalars_of(schema)))
    if any(worker_kind(each) == "time_text" and each.scale == 9 for each in scalars_of(schema)):
        kinds.add("nanoseconds")
    return kinds
