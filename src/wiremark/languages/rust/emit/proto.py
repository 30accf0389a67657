"""Lift and lower between Rust's plain types and protobuf's messages.

Both sides own their data, so lift copies what it borrows, and lower moves what it is given.
"""

from wiremark.codegen.idl.proto import Item, Message, OneofMember, ProtoEnum, ProtoField, ProtoFile
from wiremark.codegen.scalars import Conversion
from wiremark.codegen.source_text import text
from wiremark.data.model import INTEGER_RANGES, Scalar, Schema
from wiremark.languages.codec import Header
from wiremark.languages.rust.emit.failures import INCOMPLETE, NO_ALTERNATIVE, collected, mapped
from wiremark.languages.rust.emit.names import in_function_name
from wiremark.languages.rust.emit.plain import RustTypes
from wiremark.languages.rust.emit.proto_types import (
    ProtoTypes,
    field_name,
    is_option,
    own_type,
    type_name,
)
from wiremark.languages.rust.emit.scalars import CHECKED_FROM_MESSAGE, SCALARS
from wiremark.languages.rust.emit.syntax import block, first_of

_HEAD = """\
use crate::pb;
use crate::plain::*;
use std::collections::HashMap;

pub use self::{{lift_{0} as lift, lower_{0} as lower}};"""


def sources(schema: Schema, header: Header) -> dict[str, str]:
    file, types = ProtoFile(schema, numbered=True), RustTypes(schema, header)
    own = ProtoTypes(file, types)
    return {"pb.rs": own.file(), "mapping.rs": _Mapping(types, own).file(file)}


class _Mapping:
    def __init__(self, types: RustTypes, own: ProtoTypes) -> None:
        self.types, self.own, self.failures = types, own, types.failures

    def file(self, file: ProtoFile) -> str:
        head = _HEAD.format(in_function_name(file.root.name))
        blocks = [[*self.failures.imports(), *head.splitlines()], [INCOMPLETE]]
        for message in file.messages:
            blocks += self._message(message)
        for enum in file.enums:
            blocks += self._enum(enum)
        return text(blocks)

    def _enum(self, enum: ProtoEnum) -> list[list[str]]:
        plain, name = self.types.names[enum.source], in_function_name(enum.name)
        variants = self.types.members[enum.source]
        numbers = {symbol: number for symbol, _, number in enum.values}
        lifts = [f"{plain}::{variants[symbol]} => {n}," for symbol, n in numbers.items()]
        return [
            block(f"fn lift_{name}(v: &{plain}) -> i32", block("match v", lifts)),
            self.types.enum_reader(enum.source, f"lower_{name}(number: i32)", "number", numbers),
        ]

    def _message(self, message: Message) -> list[list[str]]:
        plain, own = self.types.spell(message.plain), _path(message)
        if message.struct is None:
            (field,) = message.fields
            lift = block(own, [f"{field.name}: {self._lift_field(message, field, '(*v)')},"])
            lower = [self.failures.ok(self._lower_field(message, field))]
        elif self.types.is_mixed(message.struct):
            lift, lower = self._mixed(message, self.types.members[message.struct])
        else:
            members = self.types.members[message.struct]
            lift, lower = self._lift_struct(message, members), self._lower_struct(message, members)
        name = in_function_name(message.name)
        return [
            block(f"pub fn lift_{name}(v: &{plain}) -> {own}", lift),
            block(f"pub fn lower_{name}(own: {own}) -> {self.failures.result(plain)}", lower),
        ]

    def _lift_struct(self, message: Message, members: dict[str, str]) -> list[str]:
        lines = [
            f"{field_name(field.name)}: "
            f"{self._lift_field(message, field, f'v.{members[field.source.key]}')},"
            for field in message.fields
            if not field.oneof
        ]
        for oneof, fields in message.given_oneofs.items():
            choices = {
                f"let Some(v) = &v.{members[field.source.key]}": self._lift_set(message, field)
                for field in fields
            }
            lines.append(f"{field_name(oneof)}: {first_of(choices, 'None')},")
        if message.oneof:
            choices = {
                f"v.{members[each.variant.marker]}.is_some()": self._lift_variant(
                    message, each, members
                )
                for each in message.oneof
            }
            lines.append(f"{message.oneof_name}: {first_of(choices, 'None')},")
        return block(_path(message), lines)

    def _lift_variant(self, message: Message, member: OneofMember, members: dict[str, str]) -> str:
        part, lifts = member.message, []
        for field in part.fields:
            place = f"v.{members[field.source.key]}"
            if not field.may_be_absent:
                place = f"(*{place}.as_ref().expect(INCOMPLETE))"
            lifts.append(f"{field_name(field.name)}: {self._lift_field(part, field, place)}")
        lifted = f"{_path(part)} {{ {', '.join(lifts)} }}"
        return f"Some({self.own.case(message, message.oneof_name, member.name)}({lifted}))"

    def _lower_struct(self, message: Message, members: dict[str, str]) -> list[str]:
        """What is in a oneof starts as absent, and the member that is set then moves in."""
        values = dict.fromkeys(members.values(), "None")
        for field in message.fields:
            if not field.oneof:
                values[members[field.source.key]] = self._lower_field(message, field)
        made = block(self.types.spell(message.plain), [f"{k}: {v}," for k, v in values.items()])
        arms = {
            oneof: [
                f"{self._pattern(message, field)} => plain.{members[field.source.key]} = "
                f"Some({self._lower_one(message, field, 'v')}),"
                for field in fields
            ]
            for oneof, fields in message.given_oneofs.items()
        }
        for each in message.oneof:
            head = f"Some({self.own.case(message, message.oneof_name, each.name)}(own)) =>"
            moves = self._lower_variant(each.message, members)
            arms.setdefault(message.oneof_name, []).extend(block(head, moves))
        if not arms:
            return self.failures.ok_lines(made)
        lines = [f"let mut plain = {made[0]}", *made[1:-1], "};"]
        for oneof, cases in arms.items():
            lines += block(f"match own.{field_name(oneof)}", [*cases, "None => {}"])
        return [*lines, self.failures.ok("plain")]

    def _lower_variant(self, part: Message, members: dict[str, str]) -> list[str]:
        lines = []
        for field in part.fields:
            lowered = self._lower_field(part, field)
            value = lowered if field.may_be_absent else f"Some({lowered})"
            lines.append(f"plain.{members[field.source.key]} = {value};")
        return lines

    def _mixed(self, message: Message, variants: dict[str, str]) -> tuple[list[str], list[str]]:
        arms, lowers = [], []
        for field in message.fields:
            variant = f"{self.types.spell(message.plain)}::{variants[field.source.key]}"
            holder = field_name(field.oneof or field.name)
            lifted = f"{holder}: {self._lift_set(message, field)}"
            arms.append(f"{variant}(v) => {_path(message)} {{ {lifted}, ..Default::default() }},")
            lowered = self.failures.ok(f"{variant}({self._lower_one(message, field, 'v')})")
            head = f"if let {self._pattern(message, field)} = own.{holder}"
            lowers += block(head, [f"return {lowered};"])
        lowers.append(self.failures.error(NO_ALTERNATIVE))
        return block("match v", arms), lowers

    def _lift_set(self, message: Message, field: ProtoField) -> str:
        """The field, or its oneof, when it has the value that `v` points to."""
        return self._pattern(message, field, self._lift_one(message, field, "(*v)"))

    def _lift_field(self, message: Message, field: ProtoField, place: str) -> str:
        lift = self._lift_all if field.is_collection else self._lift_one
        if not field.may_be_absent:
            lifted = lift(message, field, place)
            return f"Some({lifted})" if is_option(field) else lifted
        each = lift(message, field, "(*v)")
        copies = {"(*v)": place, "(*v).clone()": f"{place}.clone()"}
        lifted = copies.get(each) or mapped(f"{place}.as_ref()", each)
        return lifted if is_option(field) else f"{lifted}.unwrap_or_default()"

    def _lower_field(self, message: Message, field: ProtoField) -> str:
        own = f"own.{field_name(field.name)}"
        if field.is_collection:
            lowered = self._lower_all(field, own)
            if field.may_be_absent:
                return f"if {own}.is_empty() {{ None }} else {{ Some({lowered}) }}"
            return lowered
        if field.may_be_absent and not is_option(field):
            return f"Some({self._lower_one(message, field, own)})"
        if field.may_be_absent:
            return mapped(own, self._lower_one(message, field, "v"))
        return self._lower_one(
            message, field, own + (".unwrap_or_default()" if is_option(field) else "")
        )

    def _lift_one(self, message: Message, field: ProtoField, place: str) -> str:
        lifted = self._lift(field.item, place)
        return f"Box::new({lifted})" if self.own.is_boxed(message, field) else lifted

    def _lower_one(self, message: Message, field: ProtoField, own: str) -> str:
        lowered = self._lower(field.item, ("*" if self.own.is_boxed(message, field) else "") + own)
        boxed = message.struct is not None and self.types.is_boxed(message.struct, field.source)
        return f"Box::new({lowered})" if boxed else lowered

    def _lift_all(self, _: Message, field: ProtoField, place: str) -> str:
        if self._is_same_collection(field):
            return f"{place}.clone()"
        lifted = self._lift(field.item, "(*v)")
        if field.label == "repeated":
            return f"{place}.iter().map(|v| {lifted}).collect()"
        parsed = f'key.parse().expect("a key of this map is no {field.map_key}")'
        key = "key.clone()" if field.map_key == "string" else parsed
        return f"{place}.iter().map(|(key, v)| ({key}, {lifted})).collect()"

    def _lower_all(self, field: ProtoField, own: str) -> str:
        if self._is_same_collection(field):
            return own
        lowered = self._lower(field.item, "v")
        if field.label == "repeated":
            return collected(f"{own}.into_iter()", "v", lowered)
        key = "key" if field.map_key == "string" else "key.to_string()"
        return collected(f"{own}.into_iter()", "(key, v)", f"({key}, {lowered})")

    def _is_same(self, item: Item) -> bool:
        return own_type(item) == self.types.spell(item.plain)

    def _is_same_collection(self, field: ProtoField) -> bool:
        return self._is_same(field.item) and field.map_key == "string"

    def _lift(self, item: Item, place: str) -> str:
        if item.declared:
            return f"lift_{in_function_name(item.proto)}(&{place})"
        if self._is_same(item):
            return f"{place}.clone()" if item.proto in ("string", "bytes") else place
        return _conversion(item).apply("lift", place)

    def _lower(self, item: Item, own: str) -> str:
        if item.declared:
            call = f"lower_{in_function_name(item.proto)}({own})"
            is_sure = not item.is_message and self.types.takes_any_number(item.plain)
            return call if is_sure else self.failures.passed_on(call)
        if self._is_same(item):
            return own
        if self.types.schema.published and item.plain == Scalar.TIMESTAMP:
            return self.failures.checked(CHECKED_FROM_MESSAGE).format(own)
        return self.failures.checked(_conversion(item).lower).format(own)

    def _pattern(self, message: Message, field: ProtoField, value: str = "v") -> str:
        """A field that is set, or the oneof in which it is."""
        if field.oneof:
            return f"Some({self.own.case(message, field.oneof, field.name)}({value}))"
        return f"Some({value})"


def _path(message: Message) -> str:
    return f"pb::{type_name(message.name)}"


def _conversion(item: Item) -> Conversion:
    """Of a scalar, with a cast if the field has another integer type than the usual one."""
    conversion = SCALARS.conversion(item.plain, "proto")
    base = item.plain.base if isinstance(item.plain, Scalar) else None
    if item.is_message or base not in INTEGER_RANGES or own_type(item) == SCALARS.plain(base):
        return conversion
    cast = Conversion(f"({{}} as {own_type(item)})", f"({{}} as {SCALARS.plain(base)})")
    return conversion.then(cast)
