"""What an Avro schema says beyond its bytes, which reading another version depends on."""

import json
from collections.abc import Iterator
from typing import Any

_DETAILS = ("aliases", "default", "doc")


def with_given_details(own: str, shared: str) -> str:
    """Java's schema with the defaults, aliases and docs of the shared one."""
    schema, given = json.loads(own), dict(_named(json.loads(shared)))
    for (holder, name), part in list(_named(schema)):
        # A field that Java renames has its name as an alias.
        names = [(holder, each) for each in (name, *part.get("aliases", ()))]
        source = next((given[each] for each in names if each in given), {})
        for detail in filter(source.__contains__, _DETAILS):
            former = part.get("aliases", []) if detail == "aliases" else None
            part[detail] = former + source[detail] if former else source[detail]
    return json.dumps(schema, indent=2) + "\n"


def _named(type_: Any) -> Iterator[tuple[tuple[str, str], dict[str, Any]]]:
    """Each named type and each field, by the short name of its record, if any, and its own."""
    if isinstance(type_, list):
        for branch in type_:
            yield from _named(branch)
    elif isinstance(type_, dict):
        if name := type_.get("name", "").rpartition(".")[2]:
            yield ("", name), type_
        for field in type_.get("fields", ()):
            yield (name, field["name"]), field
            yield from _named(field["type"])
        for inner in ("type", "items", "values"):
            yield from _named(type_.get(inner))
