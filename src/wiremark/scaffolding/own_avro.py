"""What projects need of the user's own Avro schema: its full names, and its text in one piece."""

import json
from collections import Counter
from dataclasses import replace
from typing import Any

from wiremark.codegen.idl.avro import AvroFile
from wiremark.data.given import Source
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
)
from wiremark.errors import InputError

_NAMED = ("record", "error", "enum", "fixed")


def with_avro_names(schema: Schema, source: Source) -> Schema:
    """The schema is published, and was imported from `source`."""
    assert schema.published
    names: dict[str, str] = {}
    structs, pending = dict(schema.structs), list[tuple[str, list[Any]]]()

    def named(type_: Type, declared: Any) -> Type:
        branches = (
            [it for it in declared if _kind(source, it) != "null"]
            if isinstance(declared, list)
            else []
        )
        own = _definition(source, branches[0] if branches else declared)
        match type_:
            case Optional(inner):
                return Optional(named(inner, declared))
            case ListOf(element):
                return ListOf(named(element, own["items"]))
            case MapOf(element):
                return MapOf(named(element, own["values"]))
            case StructRef(name) if len(branches) > 1:
                pending.append((name, branches))
            case StructRef(name) if name not in names:
                names[name] = own["name"]
                pending.append((name, [each["type"] for each in own["fields"]]))
            case EnumRef(name):
                names[name] = own["name"]
            case Scalar() if own["type"] == "fixed":
                return replace(type_, avro_name=own["name"])
        return type_

    named(StructRef(ROOT), source.root)
    for name, types in pending:
        pairs = zip(schema.structs[name].fields, types, strict=True)
        fields = tuple(replace(each, type=named(each.type, declared)) for each, declared in pairs)
        structs[name] = replace(structs[name], fields=fields)
    result = replace(schema, structs=structs, published=replace(schema.published, avro_names=names))
    _require_mapping(result, set(names.values()))
    return result


def whole_avro_text(source: Source, text: str) -> str | None:
    """The root with all that it uses. None if the user's text is just that."""
    if _kind(source, source.root) not in ("record", "error"):
        raise InputError("an Avro project needs a record as its root; name one with --type")
    declared: set[str] = set()

    def whole(node: Any) -> Any:
        if isinstance(node, list):
            return list(map(whole, node))
        own = _definition(source, node)
        if own["type"] in _NAMED:
            if own["name"] in declared:
                return own["name"]
            declared.add(own["name"])
        elif isinstance(node, str):
            return node
        own = {key: value for key, value in own.items() if not key.startswith("__")}
        if "fields" in own:
            own["fields"] = [each | {"type": whole(each["type"])} for each in own["fields"]]
        return own | {key: whole(own[key]) for key in ("items", "values") if key in own}

    root = whole(source.root)
    document = json.loads(text) if text.lstrip().startswith("{") else {}
    is_root = str(document.get("name")).rpartition(".")[2] == root["name"].rpartition(".")[2]
    return None if is_root and not source.others else json.dumps(root, indent=2) + "\n"


def _definition(source: Source, node: Any) -> Any:
    if isinstance(node, list):
        return {"type": "null"}
    return source.named.get(node, {"type": node}) if isinstance(node, str) else node


def _kind(source: Source, node: Any) -> str:
    return str(_definition(source, node)["type"])


def _require_mapping(schema: Schema, full_names: set[str]) -> None:
    """The generated code must name nothing that the user's schema lacks."""
    fixed = {it.avro_name for it in schema.types() if isinstance(it, Scalar) and it.avro_name}
    ((short, count),) = Counter(it.rpartition(".")[2] for it in full_names | fixed).most_common(1)
    if count > 1:
        raise InputError(
            f"two Avro types are named {short}, which a project cannot tell apart; rename one"
        )
    for branches in AvroFile(schema).unions.values():
        if boxed := next((each for each in branches if each.boxed), None):
            raise InputError(
                f"a union's {boxed.source.key} holds collections or unions, which projects cannot "
                "map; put it in a record of one field, which changes no byte"
            )
