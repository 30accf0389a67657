"""A schema lowered to protobuf: what the .proto and each language's lift and lower are made from.

Protobuf has no absent element and no list or map directly inside another, so such a value goes in
a box: a message of one field. A struct's variants are messages in a oneof.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from wiremark.codegen.idl.scalars import BOX_NAMES, IDL_SCALARS, PROTO_TIMESTAMP
from wiremark.codegen.naming import Names, Scope, Style, numbered_types, pascal, snake, upper_snake
from wiremark.data.model import (
    ROOT,
    WRAPPED_KEY,
    EnumRef,
    Field,
    ListOf,
    MapOf,
    Optional,
    ProtoLayout,
    Role,
    Scalar,
    Schema,
    Struct,
    StructRef,
    Type,
    Variant,
    required,
)
from wiremark.data.numbering import numbered_fields
from wiremark.data.scalars import Row

# Each integer type, with the one of the same range that a language holds it as.
_INTEGER_WIDTHS = {
    **dict.fromkeys(["int32", "sint32", "sfixed32"], "int32"),
    **dict.fromkeys(["int64", "sint64", "sfixed64"], "int64"),
    **dict.fromkeys(["uint32", "fixed32"], "uint32"),
    **dict.fromkeys(["uint64", "fixed64"], "uint64"),
}
_STYLE = Style(snake, upper_snake, global_symbols=True)


def by_integer_type(**rows: Row) -> dict[str, Row]:
    """A row for each integer type, from those of int32, int64, uint32 and uint64 that are given."""
    return {name: rows[width] for name, width in _INTEGER_WIDTHS.items() if width in rows}


@dataclass(frozen=True)
class Item:
    """What a singular field, or one element of a repeated or map field, holds."""

    plain: Type
    # A scalar's type as the .proto spells it, or the name of a message or an enum.
    proto: str
    # One of this file's messages or enums, which has a lift and a lower function of its own.
    declared: bool = False
    is_message: bool = False


@dataclass(frozen=True)
class ProtoField:
    source: Field
    name: str
    number: int
    label: Literal["implicit", "optional", "repeated", "map"]
    item: Item
    map_key: str
    packed: bool
    # The user's oneof that it is in. Its label is then `optional`, or `implicit` for a message.
    oneof: str | None = None
    # Between a start and an end tag, as a group is, in place of after a length.
    delimited: bool = False
    # Its key in ProtoJSON, where that does not follow from its name.
    json_name: str | None = None

    @property
    def may_be_absent(self) -> bool:
        return isinstance(self.source.type, Optional)

    @property
    def is_collection(self) -> bool:
        return self.label in ("repeated", "map")

    @property
    def is_unpacked(self) -> bool:
        """Whether it is a list that protobuf would pack, had the user's .proto not said no."""
        packable = not self.item.is_message and self.item.proto not in ("string", "bytes")
        return self.label == "repeated" and packable and not self.packed


@dataclass(frozen=True)
class OneofMember:
    variant: Variant
    name: str
    number: int
    # It mirrors a part of the same plain struct, in which each of these fields is optional.
    message: Message
    json_name: str | None = None


@dataclass
class Message:
    name: str
    plain: Type
    # The struct that it mirrors. A box has none: its one field holds the plain value itself.
    struct: str | None
    # Those outside the oneof.
    fields: list[ProtoField] = field(default_factory=list)
    oneof: list[OneofMember] = field(default_factory=list)
    oneof_name: str = "kind"

    @property
    def given_oneofs(self) -> dict[str, list[ProtoField]]:
        """The members of each oneof of the user's .proto, by its name."""
        groups: dict[str, list[ProtoField]] = {}
        for each in self.fields:
            if each.oneof:
                groups.setdefault(each.oneof, []).append(each)
        return groups

    def places(self, names: Names, variable: str) -> list[tuple[ProtoField, str]]:
        """Each field, with where its value is in the plain value that a variable holds."""
        if self.struct is None:
            return [(self.fields[0], variable)]
        identifiers = names.fields[self.struct]
        return [(each, f"{variable}.{identifiers[each.source.key]}") for each in self.fields]


@dataclass(frozen=True)
class ProtoEnum:
    name: str
    source: str
    # Each symbol with its identifier and number.
    values: list[tuple[str, str, int]]
    # proto3 needs a zero, which an enum from proto2 may lack.
    added_zero: str | None


class ProtoFile:
    """With `numbered`, names are M1, E1 and f1 in place of readable ones, unless it is published.

    Names are not on the wire, and protoc's generators each bend readable ones by rules of their
    own; numbered ones come through all of them unchanged.
    """

    def __init__(self, schema: Schema, *, numbered: bool) -> None:
        self._numbered = numbered = numbered and not schema.published
        self.package = schema.published.package if schema.published else "wiremark"
        self._names = Names(schema, _STYLE)
        self._boxes: dict[tuple[Type, str | None], Message] = {}
        self._type_names = numbered_types(schema) if numbered else dict(self._names.types)
        self.enums = [self._enum(schema, name) for name in schema.enums]
        self.messages = [self._message(schema, name) for name in schema.structs]
        self.messages += self._boxes.values()

    @property
    def root(self) -> Message:
        return next(each for each in self.messages if each.struct == ROOT)

    @property
    def all_messages(self) -> list[Message]:
        """With those of the variants, which `messages` leaves to the oneofs that hold them."""
        return [each for one in self.messages for each in (one, *(it.message for it in one.oneof))]

    @property
    def has_delimited_fields(self) -> bool:
        return any(each.delimited for message in self.all_messages for each in message.fields)

    @property
    def has_timestamps(self) -> bool:
        fields = (each for message in self.all_messages for each in message.fields)
        return any(each.item.proto == PROTO_TIMESTAMP for each in fields)

    def _enum(self, schema: Schema, name: str) -> ProtoEnum:
        enum, own_name = schema.enums[name], self._type_names[name]
        identifiers = self._names.symbols[name]
        values = [
            (symbol, f"{own_name}_V{index}" if self._numbered else identifiers[symbol], number)
            for index, (symbol, number) in enumerate(zip(enum.symbols, enum.numbers, strict=True))
        ]
        zero = self._names.top_level.claim(f"{own_name} unspecified", upper_snake, "value")
        return ProtoEnum(own_name, name, values, None if 0 in enum.numbers else zero)

    def _message(self, schema: Schema, name: str) -> Message:
        struct = schema.structs[name]
        message = self._part(self._type_names[name], name, struct)
        scope = Scope(each.name for each in message.fields)
        message.oneof_name = scope.claim(message.oneof_name, snake, "field", "variant")
        for number, variant in zip(struct.variant_numbers, struct.variants, strict=True):
            own, type_name = f"f{number}", f"{message.name}V{number}"
            if not self._numbered:
                own = scope.claim(variant.name, snake, "field", "variant")
                type_name = self._names.top_level.claim(variant.name, pascal, "type", "variant")
            part = self._part(type_name, name, Struct(tuple(struct.fields_of(variant))))
            message.oneof.append(OneofMember(variant, own, number, part))
        return message

    def _part(self, type_name: str, owner: str, struct: Struct) -> Message:
        identifiers, layouts = self._names.fields[owner], dict(numbered_fields(struct))
        # An alternative that is an empty list must still show that it is the one set.
        needs_presence = struct.role is Role.MIXED
        fields = [
            self._field(each, identifiers[each.key], layouts[each], needs_presence)
            for each in struct.common_fields
        ]
        scope, oneofs = Scope(each.name for each in fields), dict[str, str]()
        for each in fields:
            if each.oneof and each.oneof not in oneofs:
                own = (
                    f"o{each.number}" if self._numbered else scope.claim(each.oneof, snake, "kind")
                )
                oneofs[each.oneof] = own
        fields = [replace(each, oneof=each.oneof and oneofs[each.oneof]) for each in fields]
        return Message(type_name, StructRef(owner), owner, fields)

    def _field(
        self, source: Field, identifier: str, layout: ProtoLayout, needs_presence: bool = False
    ) -> ProtoField:
        held = required(source.type)
        label: Literal["implicit", "optional", "repeated", "map"]
        if isinstance(held, ListOf | MapOf) and not needs_presence:
            label = "repeated" if isinstance(held, ListOf) else "map"
            item = self._item(held.element, layout)
        else:
            item = self._item(held, layout)
            is_optional = isinstance(source.type, Optional) and not source.omits_default
            explicit = is_optional or layout.always_written
            label = "optional" if explicit and not item.is_message else "implicit"
        name = f"f{layout.number}" if self._numbered else identifier
        oneof = layout.oneof if label in ("implicit", "optional") else None
        details = layout.map_key, layout.packed, oneof, layout.delimited and item.is_message
        return ProtoField(source, name, layout.number, label, item, *details)

    def _item(self, plain: Type, layout: ProtoLayout) -> Item:
        match plain:
            case Scalar() if not layout.boxed:
                proto = layout.integer or IDL_SCALARS[plain].proto
                return Item(plain, proto, is_message=proto == PROTO_TIMESTAMP)
            case StructRef(name) | EnumRef(name):
                is_message = isinstance(plain, StructRef)
                return Item(plain, self._type_names[name], declared=True, is_message=is_message)
            case Scalar() | Optional() | ListOf() | MapOf():
                return Item(plain, self._box(plain, layout.integer), declared=True, is_message=True)

    def _box(self, plain: Type, integer: str | None) -> str:
        if (plain, integer) not in self._boxes:
            inner = self._field(Field(WRAPPED_KEY, plain), WRAPPED_KEY, ProtoLayout(1, integer))
            label = BOX_NAMES.spell(plain) + (" value" if isinstance(plain, Scalar) else "")
            name = (
                f"B{len(self._boxes)}"
                if self._numbered
                else self._names.top_level.claim(label, pascal, "box")
            )
            self._boxes[plain, integer] = Message(name, plain, None, [inner])
        return self._boxes[plain, integer].name
