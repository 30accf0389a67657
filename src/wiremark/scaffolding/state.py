"""What a folder remembers of the last run, so that the next can keep its numbers and files."""

import json
from dataclasses import MISSING, dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any

import msgspec

from wiremark.data import model
from wiremark.data.model import Publication, Role, Schema
from wiremark.data.scalars import Kind, Spelling
from wiremark.errors import InputError
from wiremark.scaffolding.folder import is_inside
from wiremark.scaffolding.own_schema import Copy

STATE_FILE = "scaffold.json"

_FORMAT = "wiremark-scaffold/1"
_CLASSES: dict[str, type] = {
    each.__name__: each
    for each in (
        *(Schema, Publication, model.Struct, model.Field, model.Variant, model.Enum, Spelling),
        *(model.Scalar, model.ListOf, model.MapOf, model.Optional, model.StructRef, model.EnumRef),
        *(model.ProtoLayout, model.AvroLayout),
    )
}
_ENUMS = {"kind": Kind, "role": Role}


@dataclass(frozen=True)
class State:
    # The wire format of each codec, by its id.
    codecs: dict[str, str]
    # Both are published. The second is for JSON codecs, which keep the sample's dialect.
    schema: Schema
    json_schema: Schema
    copy: Copy | None
    # The digest of each file as it was written, by its path.
    files: dict[str, str]


class _Stored(msgspec.Struct):
    format: str
    codecs: dict[str, str]
    files: dict[str, str]
    own_schema: Copy | None
    schema: Any
    json_schema: Any


def state_text(state: State) -> str:
    json_schema = None if state.json_schema == state.schema else _plain(state.json_schema)
    stored = _Stored(
        _FORMAT, state.codecs, state.files, state.copy, _plain(state.schema), json_schema
    )
    # A line for each file and few for the rest, which only the next run reads.
    lines = (
        f'"{key}": {json.dumps(value, indent=1 if key == "files" else None)}'
        for key, value in msgspec.to_builtins(stored).items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_state(folder: Path) -> State | None:
    path = folder / STATE_FILE
    if path.is_symlink():
        raise InputError(f"{path} is a link, and none is followed")
    if not path.exists():
        return None
    try:
        stored = msgspec.convert(json.loads(path.read_bytes()), _Stored)
        if stored.format != _FORMAT:
            raise ValueError(f"its format is not {_FORMAT}")
        copy = stored.own_schema
        if not all(map(is_inside, [*stored.files, *([copy.main, *copy.files] if copy else ())])):
            raise ValueError("it names a file outside the folder")
        schema, json_schema = (_model(it or stored.schema) for it in (None, stored.json_schema))
        if not (schema.published and json_schema.published and schema.types()):
            raise ValueError("it has no schema")
    except (ValueError, TypeError, KeyError, AttributeError, OSError) as error:
        raise InputError(
            f"{path} is damaged, or is not from `wiremark scaffold` ({error}); "
            "restore it, or give another -o"
        ) from error
    return State(stored.codecs, schema, json_schema, copy, stored.files)


def _plain(value: Any) -> Any:
    """A dataclass of the model is its name and the fields that are not at their defaults."""
    if is_dataclass(value):
        own = {
            each.name: _plain(held)
            for each in fields(value)
            if each.compare
            and ((held := getattr(value, each.name)) != each.default or each.default is MISSING)
        }
        return {type(value).__name__: own}
    if isinstance(value, dict):
        return {"dict": {key: _plain(each) for key, each in value.items()}}
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def _model(value: Any) -> Any:
    if not isinstance(value, dict):
        return tuple(map(_model, value)) if isinstance(value, list) else value
    ((name, members),) = value.items()
    if name == "dict":
        return {key: _model(each) for key, each in members.items()}
    return _CLASSES[name](**{key: _ENUMS.get(key, _model)(it) for key, it in members.items()})
