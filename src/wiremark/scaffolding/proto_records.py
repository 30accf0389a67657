"""Records of the user's .proto as ProtoJSON, which protobuf itself prints."""

import re
from typing import Any

from google.protobuf import json_format, message_factory

from wiremark.data import well_known
from wiremark.data.importers.proto import BOXES, TIMESTAMP
from wiremark.data.logical import nanoseconds
from wiremark.data.model import ROOT, EnumRef, Field, Record, Schema, StructRef, leaf


def proto_json(schema: Schema, record: Record, descriptor: Any, *, is_generated: bool) -> Any:
    def fill(message: Any, name: str, value: Record) -> None:
        full_name = message.DESCRIPTOR.full_name
        # Made-up values are no type's URL and no field's path.
        if is_generated and full_name == well_known.ANY:
            return
        if is_generated and full_name == "google.protobuf.FieldMask":
            value = {"paths": ["_".join(re.findall("[a-z]+", it)) for it in value["paths"]]}
        for member in schema.structs[name].fields:
            if member.proto and member.key in value:
                field = message.DESCRIPTOR.fields_by_number[member.proto.number]
                set_field(message, field, member, value[member.key])

    def set_field(message: Any, field: Any, member: Field, value: Any) -> None:
        target = getattr(message, field.name)
        if field.message_type and field.message_type.GetOptions().map_entry:
            holds_messages = field.message_type.fields_by_name["value"].message_type
            for text, item in value.items():
                if holds_messages:
                    fill_held(target[_map_key(member, text)], member, item)
                else:
                    target[_map_key(member, text)] = scalar(member, item)
        elif field.is_repeated and field.message_type:
            for item in value:
                fill_held(target.add(), member, item)
        elif field.is_repeated:
            target.extend(scalar(member, item) for item in value)
        elif field.message_type:
            fill_held(target, member, value)
        else:
            setattr(message, field.name, scalar(member, value))

    def fill_held(message: Any, member: Field, value: Any) -> None:
        message.SetInParent()
        if message.DESCRIPTOR.full_name == TIMESTAMP:
            message.FromNanoseconds(nanoseconds(value) if isinstance(value, str) else value * 1000)
        elif message.DESCRIPTOR.full_name in BOXES:
            message.value = value
        elif isinstance(held := leaf(member.type), StructRef):
            fill(message, held.name, value)

    def scalar(member: Field, value: Any) -> Any:
        if not isinstance(held := leaf(member.type), EnumRef):
            return value
        enum = schema.enums[held.name]
        return enum.numbers[enum.symbols.index(value)]

    root = message_factory.GetMessageClass(descriptor)()
    fill(root, ROOT, record)
    return _sorted_maps(json_format.MessageToDict(root, descriptor_pool=descriptor.file.pool))


def _map_key(member: Field, text: str) -> Any:
    declared = member.proto.map_key if member.proto else "string"
    return text if declared == "string" else text == "true" if declared == "bool" else int(text)


def _sorted_maps(value: Any) -> Any:
    """Protobuf gives a map's keys in another order in each process, so all keys are sorted."""
    if isinstance(value, dict):
        return {key: _sorted_maps(value[key]) for key in sorted(value)}
    return list(map(_sorted_maps, value)) if isinstance(value, list) else value
