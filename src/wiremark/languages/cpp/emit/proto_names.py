"""What protoc's C++ calls the messages, fields and enum values of a .proto."""

from typing import Any

from wiremark.codegen.idl.proto import Message, OneofMember, ProtoEnum, ProtoField, ProtoFile
from wiremark.codegen.idl.proto_declared import Declared
from wiremark.data.model import Publication
from wiremark.languages.cpp.emit.keywords import PROTOC_FIELDS, PROTOC_TYPES, PROTOC_WORDS, bent


class ProtoNames:
    """A worker's names are numbered, and protoc leaves them as they are."""

    def __init__(self, file: ProtoFile) -> None:
        self.package = file.package

    def type(self, name: str) -> str:
        return f"pb::{name}"

    def field(self, message: Message, field: ProtoField | OneofMember) -> str:
        return field.name

    def value(self, enum: ProtoEnum, number: int) -> str:
        return next(f"pb::{name}" for _, name, own in enum.values if own == number)


class DeclaredNames(ProtoNames):
    """Those of a published .proto, which may be the user's own."""

    def __init__(self, file: ProtoFile, published: Publication) -> None:
        self.declared = Declared(file, published.descriptor)
        self.package = published.descriptor.file.package

    def type(self, name: str) -> str:
        descriptor = self.declared.types[name]
        return self._qualified(descriptor, class_name(descriptor))

    def field(self, message: Message, field: ProtoField | OneofMember) -> str:
        return accessor(self.declared.field(message, field))

    def value(self, enum: ProtoEnum, number: int) -> str:
        descriptor = self.declared.types[enum.name]
        return self._qualified(descriptor, constant(self.declared.enum_value(enum, number)))

    def _qualified(self, descriptor: Any, name: str) -> str:
        package = descriptor.file.package
        return f"{'pb' if package and package == self.package else namespace(package)}::{name}"


def namespace(package: str) -> str:
    return "".join(f"::{bent(word, PROTOC_WORDS)}" for word in package.split(".") if word)


def class_name(descriptor: Any) -> str:
    outer = descriptor.containing_type
    name = f"{class_name(outer)}_{descriptor.name}" if outer else descriptor.name
    return bent(name, PROTOC_TYPES if hasattr(descriptor, "fields") else PROTOC_WORDS)


def accessor(field: Any) -> str:
    return bent(field.name.lower(), PROTOC_FIELDS)


def constant(value: Any) -> str:
    prefix = f"{class_name(value.type)}_" if value.type.containing_type else ""
    return prefix + bent(value.name, PROTOC_WORDS)
