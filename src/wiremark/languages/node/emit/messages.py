"""How a protobuf library holds the messages of a .proto."""

import re
from dataclasses import replace
from typing import Any, Literal

import msgspec

from wiremark.codegen.idl.proto import Item, Message, ProtoField, ProtoFile
from wiremark.codegen.idl.proto_declared import Declared
from wiremark.data.model import Schema

_WELL_KNOWN = "google.protobuf."
_WRAPPERS_FILE = "google/protobuf/wrappers.proto"
# With `names = "json"`, a property of such a name ends in `$`.
_RESERVED = ("constructor", "toString", "toJSON", "valueOf")


class ProtoSettings(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """A Node codec's `[proto]`; docs/languages/node.md says what each is for."""

    longs: Literal["halves", "bigint"] = "halves"
    oneofs: Literal["fields", "tagged"] = "fields"
    names: Literal["camel", "json", "declared"] = "camel"
    well_known: Literal["messages", "unwrapped"] = "messages"


class MessageForms:
    """For a published schema, it also gives the file's fields the names of their properties."""

    def __init__(self, schema: Schema, file: ProtoFile, settings: ProtoSettings) -> None:
        self._settings = settings
        self._messages = {each.name: each for each in file.all_messages}
        # The fields for which a message inherits a default if they are absent.
        self.defaulted: set[ProtoField] = set()
        # Those that hold a wrapper's value in place of the wrapper.
        self.unwrapped: dict[ProtoField, Item] = {}
        # Those that hold a google.protobuf.Struct as the JSON object that it stands for.
        self.json_objects: set[ProtoField] = set()
        if schema.published:
            declared = Declared(file, schema.published.descriptor)
            for message in file.all_messages:
                self._follow(message, declared)
        elif file.has_delimited_fields:
            self.defaulted = {each for one in file.all_messages for each in one.fields}

    def _follow(self, message: Message, declared: Declared) -> None:
        message.fields = [
            self._field(each, declared.field(message, each)) for each in message.fields
        ]
        members = [declared.field(message, each) for each in message.oneof]
        message.oneof = [
            replace(each, name=self._property(member, in_oneof=True))
            for each, member in zip(message.oneof, members, strict=True)
        ]
        if members:
            message.oneof_name = self._cased(members[0].containing_oneof.name)

    def _field(self, field: ProtoField, descriptor: Any) -> ProtoField:
        oneof = field.oneof and self._cased(descriptor.containing_oneof.name)
        field = replace(field, name=self._property(descriptor, in_oneof=bool(oneof)), oneof=oneof)
        if descriptor.has_presence and not descriptor.containing_oneof:
            self.defaulted.add(field)
        held = descriptor.message_type
        if field.label == "map":
            held = held.fields_by_name["value"].message_type
        if held and self._settings.well_known == "unwrapped":
            is_alone = not field.is_collection and not oneof
            is_in_value = descriptor.containing_type.full_name == f"{_WELL_KNOWN}Value"
            if held.file.name == _WRAPPERS_FILE and is_alone:
                self.unwrapped[field] = self._messages[field.item.proto].fields[0].item
            elif held.full_name == f"{_WELL_KNOWN}Struct" and not is_in_value:
                self.json_objects.add(field)
        return field

    def _property(self, field: Any, *, in_oneof: bool) -> str:
        name: str = field.name
        if self._settings.names == "json":
            return self._cased(name, in_oneof=in_oneof)
        # A parser of .proto text knows a group only by its type's name.
        if field.type == field.TYPE_GROUP and name == field.message_type.name.lower():
            return str(field.message_type.name[0].lower() + field.message_type.name[1:])
        # protobufjs has this type built in, with the names as they are declared.
        return name if field.containing_type.full_name == f"{_WELL_KNOWN}Any" else self._cased(name)

    def _cased(self, name: str, *, in_oneof: bool = False) -> str:
        match self._settings.names:
            case "declared":
                return name
            case "camel":
                return name[0] + re.sub("_([a-z])", lambda match: match[1].upper(), name[1:])
            case "json":
                cased = re.sub("_+(.?)", lambda match: match[1].upper(), name)
                return f"{cased}$" if cased in _RESERVED and not in_oneof else cased
