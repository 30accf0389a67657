"""The text of a .proto file."""

from collections import defaultdict
from collections.abc import Mapping

from wiremark.codegen.idl.proto import Message, ProtoEnum, ProtoField, ProtoFile
from wiremark.codegen.idl.scalars import PROTO_TIMESTAMP, comment
from wiremark.codegen.source_text import indent


def proto_text(
    file: ProtoFile, options: Mapping[str, str] | None = None, *, oneofs: bool = False
) -> str:
    """`options` are file options, each value already a .proto literal.

    With `oneofs`, an optional field is alone in a oneof, `o` and its number. That is what
    `optional` stands for, in a form that generators from before protobuf 3.15 accept.

    It is proto3, unless it has a group: only an edition has those beside proto3's fields.
    """
    is_edition = file.has_delimited_fields
    blocks = ['edition = "2023";' if is_edition else 'syntax = "proto3";']
    blocks.append(f"package {file.package};")
    if file.has_timestamps:
        blocks.append('import "google/protobuf/timestamp.proto";')
    if options:
        blocks.append("\n".join(f"option {name} = {value};" for name, value in options.items()))
    for message in file.all_messages:
        lines = _members(message, oneofs and not is_edition, is_edition)
        blocks.append("\n".join([f"message {message.name} {{", *indent(lines, "  "), "}"]))
    blocks += [_enum(enum) for enum in file.enums]
    return "\n\n".join(blocks) + "\n"


def _members(message: Message, oneofs: bool, is_edition: bool) -> list[str]:
    groups: dict[str | int, list[str]] = defaultdict(list)
    for field in message.fields:
        alone = f"o{field.number}" if oneofs and field.label == "optional" else None
        oneof = field.oneof or alone
        groups[oneof or field.number].append(_field(field, is_edition, in_oneof=bool(oneof)))
    for each in message.oneof:
        bracketed = _bracketed([], each.json_name)
        member = f"{each.message.name} {each.name} = {each.number}{bracketed};"
        groups[message.oneof_name].append(member)
    lines = []
    for name, members in groups.items():
        is_oneof = isinstance(name, str)
        lines += [f"oneof {name} {{", *indent(members, "  "), "}"] if is_oneof else members
    return lines


def _field(field: ProtoField, is_edition: bool, *, in_oneof: bool) -> str:
    item, options = field.item.proto, []
    declared = {
        "implicit": item,
        "optional": item if in_oneof or is_edition else f"optional {item}",
        "repeated": f"repeated {item}",
        "map": f"map<{field.map_key}, {item}>",
    }[field.label]
    if field.is_unpacked:
        options = [
            "features.repeated_field_encoding = EXPANDED" if is_edition else "packed = false"
        ]
    elif field.delimited:
        options = ["features.message_encoding = DELIMITED"]
    elif is_edition and field.label == "implicit" and not field.item.is_message:
        options = ["features.field_presence = IMPLICIT"]
    key = None if field.source.key == field.name else field.source.key
    remarks = comment(key, None if item == PROTO_TIMESTAMP else field.item.plain)
    bracketed = _bracketed(options, field.json_name)
    return f"{declared} {field.name} = {field.number}{bracketed};{remarks}"


def _bracketed(options: list[str], json_name: str | None) -> str:
    if json_name:
        options = [*options, f'json_name = "{json_name}"']
    return f" [{', '.join(options)}]" if options else ""


def _enum(enum: ProtoEnum) -> str:
    values = [(identifier, number) for _, identifier, number in enum.values]
    if enum.added_zero:
        values.append((enum.added_zero, 0))
    zero_first = sorted(values, key=lambda value: value[1] != 0)
    lines = [f"  {identifier} = {number};" for identifier, number in zero_first]
    return "\n".join([f"enum {enum.name} {{", *lines, "}"])
