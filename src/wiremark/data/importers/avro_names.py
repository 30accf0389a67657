"""Finds an Avro type in other files, by the name that it is declared with."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from wiremark.data.importers.files import documents_near

_NAMED = ("record", "error", "enum", "fixed")


def declaration_of(
    schema_file: Path | None, include: Sequence[Path], used: list[Path], name: str
) -> Any:
    """The first, with its full name; None if there is none. Its file is added to `used`."""
    if schema_file is None:
        return None
    quoted_end = f'{name.rpartition(".")[2]}"'.encode()
    for path, document in documents_near(schema_file, include, (".avsc", ".json"), quoted_end):
        for full_name, declaration in _declarations(document, ""):
            if full_name == name:
                used.append(path)
                return declaration | {"name": full_name}
    return None


def _declarations(schema: Any, namespace: str) -> Iterator[tuple[str, dict[str, Any]]]:
    if isinstance(schema, list):
        for each in schema:
            yield from _declarations(each, namespace)
    elif isinstance(schema, dict):
        if schema.get("type") in _NAMED and isinstance(name := schema.get("name"), str):
            namespace = name.rpartition(".")[0] or schema.get("namespace", namespace) or ""
            yield f"{namespace}.{name.rpartition('.')[2]}".removeprefix("."), schema
        for key in ("fields", "type", "items", "values"):
            yield from _declarations(schema.get(key), namespace)
