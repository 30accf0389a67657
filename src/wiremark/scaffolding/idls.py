"""The files of the schema folder that are written from the model."""

import json
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from wiremark.codegen.idl.avro import avro_text
from wiremark.codegen.idl.fbs import fbs_text
from wiremark.codegen.idl.proto import ProtoFile
from wiremark.codegen.idl.proto_text import proto_text
from wiremark.codegen.idl.thrift import thrift_text
from wiremark.codegen.naming import identifier, snake
from wiremark.data.importers.protoc import proto_files
from wiremark.data.jsonschema_writer import to_jsonschema
from wiremark.data.model import Schema
from wiremark.languages.codec import Codec

IdlFiles = dict[PurePosixPath, str]

BUF_CONFIG = """version: v2
lint:
  use:
    - BASIC
breaking:
  use:
    - WIRE_JSON
"""
# Their keys are the user's text, and no keywords.
_TABLES = ("properties", "$defs")


def idl_of(codec: Codec) -> str | None:
    """The kind of schema file that describes its bytes, even if it is not built from one."""
    header = codec.header
    return header.idl or {"protobuf": "proto", "json": "json"}.get(header.wire_format)


def written_idl(idl: str, schema: Schema, proto_options: Mapping[str, str]) -> IdlFiles:
    assert schema.published
    stem = identifier(schema.published.root, snake, "record")
    if idl == "proto":
        path = PurePosixPath(*schema.published.package.split("."), f"{stem}.proto")
        return {path: proto_text(ProtoFile(schema, numbered=False), proto_options)}
    suffix, text = {
        "avro": (".avsc", avro_text),
        "thrift": (".thrift", thrift_text),
        "fbs": (".fbs", fbs_text),
        "json": (".schema.json", _json_schema_text),
    }[idl]
    return {PurePosixPath(stem + suffix): text(schema)}


def root_descriptor(folder: Path, files: IdlFiles, full_name: str) -> Any:
    (file,) = proto_files(folder / next(iter(files)), [folder])
    return file.pool.FindMessageTypeByName(full_name)


def _json_schema_text(schema: Schema) -> str:
    assert schema.published
    document = _standard(to_jsonschema(schema))
    head = {"$schema": document["$schema"], "title": schema.published.root}
    return json.dumps(head | document, indent=2) + "\n"


def _standard(node: Any) -> Any:
    """Without keywords of ours, and open to the fields that a later version adds."""
    if isinstance(node, list):
        return list(map(_standard, node))
    if not isinstance(node, dict):
        return node
    return {
        key: {name: _standard(each) for name, each in value.items()}
        if key in _TABLES
        else _standard(value)
        for key, value in node.items()
        if not key.startswith("x-") and (key != "additionalProperties" or value is not False)
    }
