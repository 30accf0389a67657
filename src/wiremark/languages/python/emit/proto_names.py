"""The names in a .proto, as the mapping needs them.

Where fields are named by their keys and enum values by their symbols, a message's constructor takes
the plain dicts and strings as they are. Names are not on the wire.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from keyword import iskeyword
from typing import Any

from google.protobuf.message import Message as MessageClass

from wiremark.codegen.idl.proto import Message, ProtoEnum, ProtoField, ProtoFile
from wiremark.codegen.idl.proto_declared import Declared
from wiremark.codegen.idl.proto_text import proto_text
from wiremark.data.model import Schema
from wiremark.errors import InputError

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
# Such a field would hide a message's own attribute, or clash with a map's entry type or a oneof.
_TAKEN_IN_MESSAGES = re.compile(r"Extensions|.*Entry|.*_FIELD_NUMBER|o\d+")
# protoc drops an enum's own name from the start of its values before it compares them.
_TAKEN_IN_ENUMS = re.compile(r"option|reserved|[Ee]_*\d.*")


class MappedFile(ProtoFile):
    # The messages whose fields are named by their keys.
    keyed: set[str]
    # The enums whose values are named by their symbols. `enums` has only the others.
    spelled: dict[str, ProtoEnum]
    # The name of the root's class, and the imports and then the statements that define it.
    root_class: str
    imports: list[str]
    aliases: list[str]
    # The class of each message that a constructor would misread as a dict.
    classes: dict[str, str]


class NamedFile(MappedFile):
    """A worker's. What cannot be named by its key or symbol keeps a numbered name."""

    def __init__(self, schema: Schema) -> None:
        super().__init__(schema, numbered=True)
        self.root_class, self.classes = self.root.name, {}
        self.imports, self.aliases = [f"from schema_pb2 import {self.root_class}"], []
        self.keyed = {each.name for each in self.messages if _takes_keys(schema, each)}
        # Enums share the scope of their values, so each of these goes in a message of its name.
        self.spelled = {f"{it.name}.{it.name}": it for it in self.enums if _takes_symbols(it)}
        self.enums = [each for each in self.enums if each not in self.spelled.values()]
        for message in self.all_messages:
            message.fields = [self._renamed(message, each) for each in message.fields]

    def _renamed(self, message: Message, field: ProtoField) -> ProtoField:
        if (scoped := f"{field.item.proto}.{field.item.proto}") in self.spelled:
            field = replace(field, item=replace(field.item, proto=scoped))
        return replace(field, name=field.source.key) if message.name in self.keyed else field

    def text(self) -> str:
        return "\n".join([proto_text(self), *map(_scoped_enum, self.spelled.values())])


class PublishedFile(MappedFile):
    """A project's, with the names that its .proto declares."""

    def __init__(self, schema: Schema) -> None:
        super().__init__(schema, numbered=False)
        assert schema.published
        root = schema.published.descriptor
        declared = Declared(self, root)
        for message in self.all_messages:
            _take_names(message, declared)
        self.classes = {
            name: "struct_pb2.Struct"
            for name, each in declared.types.items()
            if each.full_name == "google.protobuf.Struct"
        }
        self.keyed = {
            each.name
            for each in self.messages
            if _mirrors_dict(schema, each)
            and each.name not in self.classes
            and all(field.name == field.source.key for field in each.fields)
        }
        self.spelled = {
            each.name: each
            for each in self.enums
            if all(declared.enum_value(each, n).name == symbol for symbol, _, n in each.values)
        }
        self.enums = [each for each in self.enums if each.name not in self.spelled]
        self.root_class = schema.published.root
        statement, place = _import(root)
        self.imports, self.aliases = [statement], [f"{self.root_class} = {place}"]
        if self.classes:
            self.imports.append("from google.protobuf import struct_pb2")


def generated_module(proto_path: str) -> list[str]:
    """The parts of the name of the module that protoc writes for a file."""
    return re.split("[/.]", proto_path.removesuffix(".proto").replace("-", "_") + "_pb2")


def attribute(owner: str, name: str) -> str:
    return f"getattr({owner}, '{name}')" if iskeyword(name) else f"{owner}.{name}"


def _import(message: Any) -> tuple[str, str]:
    """A statement, and an expression for the message's class after it."""
    *package, module = generated_module(message.file.name)
    place = module
    for part in message.full_name.removeprefix(f"{message.file.package}.").split("."):
        place = attribute(place, part)
    statement = f"from {'.'.join(package)} import {module}" if package else f"import {module}"
    return statement, place


def _take_names(message: Message, declared: Declared) -> None:
    message.fields = [replace(it, name=declared.field(message, it).name) for it in message.fields]
    message.oneof = [replace(it, name=declared.field(message, it).name) for it in message.oneof]
    if message.oneof:
        message.oneof_name = declared.field(message, message.oneof[0]).containing_oneof.name
    for each in message.fields:
        if each.name[0].isupper() and hasattr(MessageClass, each.name):
            raise InputError(f"in Python, the field {each.name} hides a method of its message")


def _mirrors_dict(schema: Schema, message: Message) -> bool:
    if message.struct is None or message.oneof:
        return False
    return not schema.is_bare(schema.structs[message.struct])


def _takes_keys(schema: Schema, message: Message) -> bool:
    keys = [each.source.key for each in message.fields]
    return _mirrors_dict(schema, message) and _can_be_names(keys, _TAKEN_IN_MESSAGES)


def _takes_symbols(enum: ProtoEnum) -> bool:
    return _can_be_names([symbol for symbol, _, _ in enum.values], _TAKEN_IN_ENUMS)


def _can_be_names(words: Sequence[str], taken: re.Pattern[str]) -> bool:
    # protoc refuses two names that differ only in case and underscores.
    if len({each.replace("_", "").lower() for each in words}) < len(words):
        return False
    return all(
        _NAME.fullmatch(each) and not taken.fullmatch(each) and not hasattr(MessageClass, each)
        for each in words
    )


def _scoped_enum(enum: ProtoEnum) -> str:
    values = [(symbol, number) for symbol, _, number in enum.values]
    if enum.added_zero:
        values.append((f"{enum.name}_{enum.name}", 0))
    zero_first = sorted(values, key=lambda value: value[1] != 0)
    lines = "".join(f"    {name} = {number};\n" for name, number in zero_first)
    return f"message {enum.name} {{\n  enum {enum.name} {{\n{lines}  }}\n}}\n"
