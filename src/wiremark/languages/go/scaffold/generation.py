"""A codec's `generate` commands, turned to a scaffold's schema folder and module."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from wiremark.codegen.idl.proto import ProtoFile
from wiremark.codegen.idl.proto_text import proto_text
from wiremark.data.importers.protoc import proto_files
from wiremark.data.model import Schema
from wiremark.errors import InputError
from wiremark.languages.go.emit.proto import ProtoSettings
from wiremark.languages.go.emit.proto_names import PROTO_PACKAGE, import_paths
from wiremark.languages.go.emit.scalars import MODULE
from wiremark.languages.go.scaffold.module import Module
from wiremark.languages.language import proto_settings
from wiremark.languages.scaffolder import SCHEMA_FOLDER, Project

_SCHEMAS = PurePosixPath("..", SCHEMA_FOLDER)
_PLUGIN = re.compile(r"--([\w-]+)_out=")


def generate_commands(project: Project, module: Module) -> list[str]:
    """As lines for a shell."""
    idl, commands = project.codec.header.idl, []
    for command in project.codec.header.generate:
        words = []
        for word in command:
            is_schema = word == f"schema.{idl}"
            moved = word.replace(f"module={MODULE}", f"module={module.path}")
            words += _schema_arguments(project, module, command) if is_schema else [moved]
        commands.append(shlex.join(words))
    return commands


def _schema_arguments(project: Project, module: Module, command: Sequence[str]) -> list[str]:
    first = next(iter(project.idl_files))
    if project.codec.header.idl != "proto":
        return [str(_SCHEMAS / first)]
    if needs_own_proto(project):
        return [first.name]
    root = project.names.descriptor
    paths, names = import_paths(root, module.path), list(map(str, project.idl_files))
    # These put the generated code in this module, wherever the files themselves would have it.
    moves = [
        f"--{found[1]}_opt=M{name}={paths[name]};{PurePosixPath(paths[name]).name}"
        for found in filter(None, map(_PLUGIN.match, command))
        for name in names
        if root.file.pool.FindFileByName(name).GetOptions().go_package != paths[name]
    ]
    return [*moves, f"--proto_path={_SCHEMAS}", *(str(_SCHEMAS / name) for name in names)]


def needs_own_proto(project: Project) -> bool:
    """Whether the codec's generator is too old for the keyword `optional`."""
    header = project.codec.header
    return header.idl == "proto" and proto_settings(header, ProtoSettings).optional == "oneof"


def with_own_proto(project: Project, schema: Schema, module: Module, folder: Path) -> Schema:
    """Write a .proto of the same bytes, in which each optional field is alone in a oneof."""
    if project.is_given:
        raise InputError(
            f"{project.codec.id} cannot scaffold your own .proto, because its generator predates "
            "parts of the language; go/protobuf writes the same bytes"
        )
    file = ProtoFile(schema, numbered=False)
    for message in file.all_messages:
        message.fields = [
            replace(each, oneof=each.oneof or f"optional_{each.name}")
            if each.label == "optional"
            else each
            for each in message.fields
        ]
    path = folder / next(iter(project.idl_files)).name
    options = {"go_package": f'"{module.path}/{PROTO_PACKAGE}"'}
    path.write_text(proto_text(file, options), encoding="utf-8")
    descriptor = proto_files(path)[0].message_types_by_name[project.names.root]
    return replace(schema, published=replace(project.names, descriptor=descriptor))
