"""What protoc calls a message and its fields in Java."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from google.protobuf.descriptor_pb2 import EDITION_2024, FileDescriptorProto

from wiremark.codegen.idl.proto import Message, OneofMember, ProtoField, ProtoFile
from wiremark.codegen.idl.proto_declared import Declared
from wiremark.languages.java.emit.plain import capitalized

# A getter of these names is inherited, so a field's ends in an underscore.
_INHERITED = """AllFields CachedSize Class DefaultInstanceForType DescriptorForType
    InitializationErrorString ParserForType SerializedSize UnknownFields"""


class ProtoNames:
    """For a file whose names protoc leaves alone, with each class in the package `pb`."""

    def __init__(self, suffix: str = "") -> None:
        self._suffix = suffix

    def type(self, name: str) -> str:
        return f"pb.{name}{self._suffix}"

    def accessor(self, message: Message, field: ProtoField | OneofMember) -> str:
        """What follows `get`, `set` and `has`."""
        return field.name.upper()

    def is_closed(self, message: Message, field: ProtoField) -> bool:
        """Whether an enum field lacks the accessors that take its number."""
        return False


class DeclaredNames(ProtoNames):
    """For a published file, which may be the user's own."""

    def __init__(self, file: ProtoFile, root: Any) -> None:
        self._declared = Declared(file, root)

    def type(self, name: str) -> str:
        descriptor = self._declared.types[name]
        file = descriptor.file
        inner = descriptor.full_name.removeprefix(f"{file.package}.")
        return ".".join(filter(None, [java_package(file), _outer_class(file), inner]))

    def accessor(self, message: Message, field: ProtoField | OneofMember) -> str:
        own = self._declared.field(message, field)
        others = (each for each in own.containing_type.fields if each.number != own.number)
        clashes = any(_clashes(own, each) or _clashes(each, own) for each in others)
        return f"{_field_name(own)}{own.number}" if clashes else _field_name(own)

    def is_closed(self, message: Message, field: ProtoField) -> bool:
        own = self._declared.field(message, field)
        return _is_closed(own.message_type.fields_by_name["value"] if field.label == "map" else own)


def java_package(file: Any) -> str:
    options = file.GetOptions()
    return str(options.java_package if options.HasField("java_package") else file.package)


def _outer_class(file: Any) -> str | None:
    """The class that holds the file's types, unless each has a source file of its own."""
    options, proto = file.GetOptions(), FileDescriptorProto.FromString(file.serialized_pb)
    if options.java_multiple_files or proto.edition >= EDITION_2024:
        return None
    if options.java_outer_classname:
        return str(options.java_outer_classname)
    name = _pascal(PurePosixPath(file.name).stem)
    taken = {*file.services_by_name, *file.enum_types_by_name, *_type_names(proto.message_type)}
    return f"{name}OuterClass" if name in taken else name


def _type_names(messages: Any) -> Iterator[str]:
    for each in messages:
        yield each.name
        yield from (enum.name for enum in each.enum_type)
        yield from _type_names(each.nested_type)


def _pascal(name: str) -> str:
    return "".join(map(capitalized, re.findall(r"[A-Za-z]+|[0-9]+", name)))


def _field_name(field: Any) -> str:
    is_group = field.type == field.TYPE_GROUP and field.message_type.name.lower() == field.name
    name = _pascal(field.message_type.name if is_group else field.name)
    return f"{name}_" if name in _INHERITED.split() else name


def _clashes(field: Any, other: Any) -> bool:
    suffixes = [""]
    if field.is_repeated and not other.is_repeated:
        suffixes += ["Count", "List"]
    if field.enum_type and not _is_closed(field):
        suffixes.append("Value")
    return _field_name(other) in [_field_name(field) + each for each in suffixes]


def _is_closed(field: Any) -> bool:
    syntax = FileDescriptorProto.FromString(field.file.serialized_pb).syntax
    return bool(field.enum_type.is_closed) or syntax in ("", "proto2")
