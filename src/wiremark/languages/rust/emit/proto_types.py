"""Protobuf messages as prost-build declares them, less the traits and helpers that nothing calls.

The code that encodes comes from the derive macro that these attributes feed, so running
prost-build would add protoc and dozens of crates to a first build, and change nothing.
"""

from typing import NamedTuple

from wiremark.codegen.cycles import cyclic_edges
from wiremark.codegen.idl.proto import (
    Item,
    Message,
    ProtoEnum,
    ProtoField,
    ProtoFile,
    by_integer_type,
)
from wiremark.codegen.idl.scalars import PROTO_TIMESTAMP
from wiremark.codegen.naming import Scope, pascal
from wiremark.codegen.source_text import text
from wiremark.languages.rust.emit.names import field_identifier, in_pascal_case
from wiremark.languages.rust.emit.plain import RustTypes
from wiremark.languages.rust.emit.syntax import block

PROTO_SCALARS = {
    **by_integer_type(int32="i32", int64="i64", uint32="u32", uint64="u64"),
    **{"bool": "bool", "float": "f32", "double": "f64", "string": "String", "bytes": "Vec<u8>"},
    PROTO_TIMESTAMP: "::prost_types::Timestamp",
}
_TAKEN_TYPES = ("Box", "Default", "Option", "Result", "Self", "String", "Vec")
# The derive makes a getter of a field's name, which would hide a trait's method.
_TAKEN_METHODS = ("clear", "clone", "decode", "default", "encode", "encode_to_vec", "encoded_len")


def own_type(item: Item) -> str:
    if not item.declared:
        return PROTO_SCALARS[item.proto]
    return f"pb::{type_name(item.proto)}" if item.is_message else "i32"


def is_option(field: ProtoField) -> bool:
    return field.label == "optional" or (field.item.is_message and not field.is_collection)


def type_name(name: str) -> str:
    own = in_pascal_case(name)
    return f"{own}_" if own in _TAKEN_TYPES else own


def field_name(name: str) -> str:
    return f"{name}_" if name in _TAKEN_METHODS else field_identifier(name)


def _case_name(member: str) -> str:
    return type_name(pascal(member.split("_")))


class _Case(NamedTuple):
    name: str
    number: int
    kind: str
    held: str


class ProtoTypes:
    def __init__(self, file: ProtoFile, types: RustTypes) -> None:
        self._file, self._types = file, types
        self._declared = {each.name for each in file.all_messages} | {e.name for e in file.enums}
        self._boxed = cyclic_edges(
            {
                message.name: {each.item.proto for each in message.fields if _is_inline(each)}
                for message in file.messages
            }
        )

    def is_boxed(self, message: Message, field: ProtoField) -> bool:
        return _is_inline(field) and (message.name, field.item.proto) in self._boxed

    def case(self, message: Message, oneof: str, member: str) -> str:
        """The path of the enum's variant that holds a member of a oneof."""
        return f"pb::{self._oneof_type(message, oneof)}::{_case_name(member)}"

    def _oneof_type(self, message: Message, oneof: str) -> str:
        name = in_pascal_case(message.name) + pascal(oneof.split("_"))
        return f"{name}Oneof" if name in self._declared else name

    def file(self) -> str:
        messages = (each for one in self._file.all_messages for each in self._message(one))
        return text([*messages, *map(self._enum, self._file.enums)])

    def _message(self, message: Message) -> list[list[str]]:
        alone = (field for field in message.fields if not field.oneof)
        lines, enums = [line for field in alone for line in self._field(message, field)], []
        for oneof, cases in self._cases(message).items():
            name = self._oneof_type(message, oneof)
            tags = ", ".join(str(each.number) for each in cases)
            lines.append(f'#[prost(oneof = "{name}", tags = "{tags}")]')
            lines.append(f"pub {field_name(oneof)}: Option<{name}>,")
            enums.append(self._oneof(name, cases))
        declared = block(f"pub struct {type_name(message.name)}", lines)
        return [[*self._derive("Message"), *declared], *enums]

    def _cases(self, message: Message) -> dict[str, list[_Case]]:
        found = {
            oneof: [_Case(f.name, f.number, _kind(f), self._held(message, f)) for f in members]
            for oneof, members in message.given_oneofs.items()
        }
        if message.oneof:
            found[message.oneof_name] = [
                _Case(each.name, each.number, "message", type_name(each.message.name))
                for each in message.oneof
            ]
        return found

    def _held(self, message: Message, field: ProtoField) -> str:
        held = own_type(field.item).removeprefix("pb::")
        return f"Box<{held}>" if self.is_boxed(message, field) else held

    def _field(self, message: Message, field: ProtoField) -> list[str]:
        item, held, words = field.item, self._held(message, field), [_kind(field)]
        if field.label == "map":
            value = "message" if item.is_message else item.proto
            if item.declared and not item.is_message:
                value = f"enumeration({type_name(item.proto)})"
            words = [f'map = "{field.map_key}, {value}"']
            held = f"::std::collections::HashMap<{PROTO_SCALARS[field.map_key]}, {held}>"
        elif field.label == "repeated":
            words += ["repeated", *(['packed = "false"'] if field.is_unpacked else [])]
            held = f"Vec<{held}>"
        elif is_option(field):
            words += ["optional", *(["boxed"] if self.is_boxed(message, field) else [])]
            held = f"Option<{held}>"
        attribute = f'#[prost({", ".join(words)}, tag = "{field.number}")]'
        return [attribute, f"pub {field_name(field.name)}: {held},"]

    def _derive(self, trait: str) -> list[str]:
        if self._types.is_numbered:
            return [f"#[derive(PartialEq, ::prost::{trait})]", "#[prost(skip_debug)]"]
        return [f"#[derive(Clone, PartialEq, ::prost::{trait})]"]

    def _oneof(self, name: str, cases: list[_Case]) -> list[str]:
        lines = [
            f'#[prost({each.kind}, tag = "{each.number}")] {_case_name(each.name)}({each.held}),'
            for each in cases
        ]
        return [*self._derive("Oneof"), *block(f"pub enum {name}", lines)]

    def _enum(self, enum: ProtoEnum) -> list[str]:
        members = self._types.members[enum.source]
        # The first variant is the default.
        names = {0: Scope(members.values()).claim("unspecified", pascal, "value")}
        names |= {number: members[symbol] for symbol, _, number in enum.values}
        variants = [f"{name} = {number}," for number, name in names.items()]
        derive = "#[derive(Clone, Copy, Debug, PartialEq, Eq, ::prost::Enumeration)]"
        return [derive, "#[repr(i32)]", *block(f"pub enum {type_name(enum.name)}", variants)]


def _kind(field: ProtoField) -> str:
    """Of one value, in the words of prost's attribute."""
    item = field.item
    if item.is_message:
        return "group" if field.delimited else "message"
    if item.declared:
        return f'enumeration = "{type_name(item.proto)}"'
    return 'bytes = "vec"' if item.proto == "bytes" else item.proto


def _is_inline(field: ProtoField) -> bool:
    return field.item.declared and field.item.is_message and not field.is_collection
