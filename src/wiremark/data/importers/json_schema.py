"""Imports JSON Schema, drafts 4 to 2020-12, and the schemas of an OpenAPI document."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from wiremark.data.given import Dialect, FieldHints, GivenSchema, Source
from wiremark.data.importers.discriminators import spell_out_discriminators
from wiremark.data.importers.draft import Draft, Place
from wiremark.data.importers.json_nodes import Node, Nodes, name_in
from wiremark.data.importers.json_scalars import Hints
from wiremark.data.importers.json_types import TypeMapper
from wiremark.data.importers.json_variants import Expander
from wiremark.data.importers.root_choice import evident_root, named_root
from wiremark.data.model import ROOT, Schema
from wiremark.errors import InputError


def import_json_schema(
    document: Any, path: Path, type_name: str | None, include: Sequence[Path] = ()
) -> GivenSchema:
    if not isinstance(document, dict):
        raise InputError("not a schema: a JSON Schema is an object, and an Avro schema a record")
    definitions = _definitions(document)
    subtypes = spell_out_discriminators(definitions, _definition_refs(document))
    nodes, draft, place = Nodes(document, path, include), Draft(), Place()
    expander = Expander(nodes)
    variants = expander.variants(expander.options(nodes.top, place), place)
    describes_records = any(each.kind != "any" and each != ("object", ()) for each in variants)

    name = None
    if type_name is not None:
        own_names = [nodes.top.keywords.title or ROOT] if describes_records else []
        name = named_root(type_name, dict.fromkeys([*own_names, *definitions]))
    elif not describes_records and definitions:
        others = {name: each for name, each in definitions.items() if name not in subtypes}
        name = evident_root(definitions, {*_used_names(others), *subtypes})
        draft.note(place, f"the records are taken to be of {name}; --type picks another")
    elif [each.kind for each in variants] == ["any"]:
        raise InputError("not a schema: it has no type, properties, $ref or definitions")
    root: Node = nodes.top
    if name in definitions:
        root = nodes.child(nodes.top, definitions[name], place)

    hints: Hints = {}
    mapper = TypeMapper(nodes, expander, draft, definitions.keys())
    root_type = mapper.root(root, hints)
    given = draft.finish(root_type, FieldHints(**hints), Dialect.JSON)
    # What began as a .proto still reads the samples that the .proto did.
    from_proto = any(
        each.proto for struct in given.schema.structs.values() for each in struct.fields
    )
    return replace(
        given,
        schema=_in_declared_order(given.schema, list(definitions)),
        dialect=Dialect.PROTO_JSON if from_proto else Dialect.JSON,
        open_structs=frozenset(() if from_proto else mapper.open_structs),
        source=Source(
            "json", document, others=nodes.other_files, root_name=name or nodes.top.keywords.title
        ),
    )


def _tables(document: dict[str, Any]) -> dict[str, dict[str, Any]]:
    components = document.get("components")
    tables = {
        "components/schemas": components.get("schemas") if isinstance(components, dict) else None,
        "definitions": document.get("definitions"),
        "$defs": document.get("$defs"),
    }
    return {pointer: table for pointer, table in tables.items() if isinstance(table, dict)}


def _definitions(document: dict[str, Any]) -> dict[str, Any]:
    return {name: each for table in _tables(document).values() for name, each in table.items()}


def _definition_refs(document: dict[str, Any]) -> dict[str, str]:
    return {
        name: f"#/{pointer}/{quote(name.replace('~', '~0').replace('/', '~1'), safe='')}"
        for pointer, table in _tables(document).items()
        for name in table
    }


def _used_names(definitions: dict[str, Any]) -> Iterator[str]:
    for owner, definition in definitions.items():
        pending = [definition]
        while pending:
            value = pending.pop()
            if isinstance(value, list):
                pending += value
            elif isinstance(value, dict):
                pending += value.values()
                ref = value.get("$ref")
                if isinstance(ref, str) and (name := name_in(ref)) and name != owner:
                    yield name


def _in_declared_order(schema: Schema, names: list[str]) -> Schema:
    order = dict.fromkeys([ROOT, *names, *schema.structs, *schema.enums])
    return Schema(
        {name: schema.structs[name] for name in order if name in schema.structs},
        {name: schema.enums[name] for name in order if name in schema.enums},
    )
