"""Reads the schema that a user already has: JSON Schema, a .proto, a descriptor set or Avro."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from wiremark.data.given import GivenSchema
from wiremark.data.importers.files import read_document
from wiremark.data.limits import MAX_DEPTH
from wiremark.errors import InputError

_PROTOBUF_SUFFIXES = (".proto", ".binpb", ".desc", ".dsc", ".fds", ".pb", ".protoset", ".bin")


def load_schema(path: Path, type_name: str | None, include: Sequence[Path] = ()) -> GivenSchema:
    """The schema in a file, with `type_name`, or else the file's evident root, as its root.

    What it imports or refers to is looked for beside it, and under the folders of `include`.
    """
    for folder in include:
        if not folder.is_dir():
            raise InputError(f"-I {folder}: there is no such folder")
    try:
        given = _imported(path, type_name, include)
    except RecursionError:
        # The parsers and the Avro validator recurse before any limit of ours is reached.
        raise InputError(f"{path.name}: nested deeper than the limit of {MAX_DEPTH}") from None
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error
    return replace(given, name=path.stem.removesuffix(".schema"), file=path.name)


def _imported(path: Path, type_name: str | None, include: Sequence[Path]) -> GivenSchema:
    # Each importer brings a library that is slow to load.
    suffix = path.suffix.lower()
    if suffix in _PROTOBUF_SUFFIXES:
        from wiremark.data.importers.proto import import_proto

        return import_proto(path, type_name, include)
    document = read_document(path)
    if suffix == ".avsc" or _looks_like_avro(document):
        from wiremark.data.importers.avro import import_avro

        return import_avro(document, path, type_name, include)
    from wiremark.data.importers.json_schema import import_json_schema

    return import_json_schema(document, path, type_name, include)


def _looks_like_avro(document: Any) -> bool:
    members = document if isinstance(document, list) else [document]
    return any(
        isinstance(each, dict) and each.get("type") == "record" and "fields" in each
        for each in members
    )
