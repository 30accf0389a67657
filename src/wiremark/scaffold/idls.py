"""The files of the schema folder."""

from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from wiremark.codegen.idl.avro import avro_text
from wiremark.codegen.idl.fbs import fbs_text
from wiremark.codegen.idl.proto import ProtoFile
from wiremark.codegen.idl.proto_text import proto_text
from wiremark.codegen.idl.thrift import thrift_text
from wiremark.codegen.naming import Scope, snake
from wiremark.data.importers.protoc import proto_files
from wiremark.data.model import Schema

IdlFiles = dict[PurePosixPath, str]

_WRITERS = {
    "avro": (".avsc", avro_text),
    "thrift": (".thrift", thrift_text),
    "fbs": (".fbs", fbs_text),
}


def written_idl(idl: str, schema: Schema, proto_options: Mapping[str, str]) -> IdlFiles:
    assert schema.published
    stem = Scope().claim(schema.published.root, snake, "record")
    if idl == "proto":
        path = PurePosixPath(*schema.published.package.split("."), f"{stem}.proto")
        return {path: proto_text(ProtoFile(schema, numbered=False), proto_options)}
    suffix, text = _WRITERS[idl]
    return {PurePosixPath(stem + suffix): text(schema)}


def given_proto(message: Any, roots: Sequence[Path]) -> IdlFiles:
    files = [message.file]
    for file in files:
        files += [each for each in file.dependencies if each not in files]
    return {
        PurePosixPath(file.name): next(
            (root / file.name).read_text("utf-8") for root in roots if (root / file.name).is_file()
        )
        for file in files
        if not file.name.startswith("google/protobuf/")
    }


def root_descriptor(folder: Path, files: IdlFiles, name: str) -> Any:
    (file,) = proto_files(folder / next(iter(files)), [folder])
    return file.message_types_by_name[name]
