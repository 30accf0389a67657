"""The text of a .proto that came in a descriptor set, for generators that read only text."""

import json
from typing import Any

from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto
from google.protobuf.text_encoding import CEscape

from wiremark.codegen.source_text import indent
from wiremark.errors import InputError

_Field = FieldDescriptorProto


def proto_source(descriptor: Any) -> str:
    """Its messages and enums. Services, extensions and custom options change no record."""
    file = FileDescriptorProto.FromString(descriptor.serialized_pb)
    syntax = file.syntax or "proto2"
    if syntax not in ("proto2", "proto3"):
        raise InputError(
            f"{file.name} is of an edition, so give the .proto and not a descriptor set"
        )
    imports = [
        f"import {'public ' * (place in file.public_dependency)}{json.dumps(name)};"
        for place, name in enumerate(file.dependency)
    ]
    blocks = [
        [f'syntax = "{syntax}";'],
        [f"package {file.package};"] * bool(file.package),
        imports,
        [f"option {each};" for each in _options(file)],
        *(_message(each, syntax) for each in file.message_type),
        *map(_enum, file.enum_type),
    ]
    return "\n\n".join("\n".join(lines) for lines in blocks if lines) + "\n"


def _options(holder: Any) -> list[str]:
    def literal(field: Any, value: Any) -> str:
        if field.enum_type:
            return str(field.enum_type.values_by_number[value].name)
        return (
            f'"{CEscape(value.encode(), as_utf8=False)}"'
            if isinstance(value, str)
            else json.dumps(value)
        )

    return [
        f"{field.name} = {literal(field, value)}"
        for field, value in holder.options.ListFields()
        if not (field.is_extension or field.is_repeated or field.message_type)
    ]


def _block(head: str, lines: list[str]) -> list[str]:
    return [f"{head} {{", *indent(lines, "  "), "}"]


def _enum(enum: Any) -> list[str]:
    options = [f"option {each};" for each in _options(enum)]
    return _block(f"enum {enum.name}", options + [f"{it.name} = {it.number};" for it in enum.value])


def _message(message: Any, syntax: str) -> list[str]:
    entries = {each.name: each for each in message.nested_type if each.options.map_entry}
    groups: dict[str | int, list[str]] = {}
    for field in message.field:
        in_oneof = field.HasField("oneof_index") and not field.proto3_optional
        group = message.oneof_decl[field.oneof_index].name if in_oneof else field.number
        entry = entries.get(field.type_name.rpartition(".")[2])
        if entry and field.label == _Field.LABEL_REPEATED:
            declared = f"map<{', '.join(map(_type, entry.field))}>"
        else:
            label = _Field.Label.Name(field.label).removeprefix("LABEL_").lower()
            is_implied = syntax == "proto3" and label == "optional" and not field.proto3_optional
            declared = _type(field) if in_oneof or is_implied else f"{label} {_type(field)}"
        groups.setdefault(group, []).append(
            f"{declared} {field.name} = {field.number}{_bracketed(field)};"
        )
    lines = []
    for name, members in groups.items():
        lines += _block(f"oneof {name}", members) if isinstance(name, str) else members
    for nested in message.nested_type:
        lines += [] if nested.name in entries else _message(nested, syntax)
    lines += [line for each in message.enum_type for line in _enum(each)]
    return _block(f"message {message.name}", lines)


def _type(field: Any) -> str:
    if field.type == _Field.TYPE_GROUP:
        raise InputError(f"{field.name} is a group, so give the .proto and not a descriptor set")
    return str(field.type_name or _Field.Type.Name(field.type).removeprefix("TYPE_").lower())


def _bracketed(field: Any) -> str:
    options = _options(field)
    if field.HasField("default_value"):
        # A descriptor has bytes already escaped, and a string as it is.
        value = field.default_value
        quoted = {
            _Field.TYPE_STRING: f'"{CEscape(value.encode(), as_utf8=False)}"',
            _Field.TYPE_BYTES: f'"{value}"',
        }
        options.append(f"default = {quoted.get(field.type, value)}")
    first, *others = field.name.split("_")
    if field.json_name not in ("", first + "".join(it[:1].upper() + it[1:] for it in others)):
        options.append(f'json_name = "{CEscape(field.json_name.encode(), as_utf8=False)}"')
    return f" [{', '.join(options)}]" if options else ""
