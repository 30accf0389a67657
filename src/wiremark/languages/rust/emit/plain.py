"""Rust's plain types: structs that own their data, and an enum for a value of mixed kinds."""

import re
from string import Template

import msgspec

from wiremark.codegen.cycles import cyclic_edges
from wiremark.codegen.naming import Names, Scope, Style, pascal, root_names, snake
from wiremark.codegen.source_text import text
from wiremark.data.model import (
    EnumRef,
    Field,
    MapOf,
    Optional,
    Role,
    Scalar,
    Schema,
    Struct,
    StructRef,
    Type,
    required,
)
from wiremark.data.scalars import Kind
from wiremark.data.type_syntax import TypeSyntax
from wiremark.languages.codec import Header
from wiremark.languages.fit import wire_keys, writes_bare
from wiremark.languages.language import type_settings
from wiremark.languages.rust.emit.failures import Failures
from wiremark.languages.rust.emit.logical import LogicalTypes, usual_type
from wiremark.languages.rust.emit.names import field_identifier, type_identifiers
from wiremark.languages.rust.emit.scalars import SCALARS
from wiremark.languages.rust.emit.syntax import block, literal

_STYLE = Style(snake, pascal)
_SERDE_KEY = "#[serde(rename = $key)]"
_TIMESTAMP = SCALARS[Scalar.TIMESTAMP].plain
# A library that tries alternatives in turn may take a list for a struct or for bytes, and an
# object for an enum, but never the other way round.
_TRIAL_ORDER: dict[str | None, int] = {"list": 0, "object": 1}


class TypeSettings(msgspec.Struct, forbid_unknown_fields=True):
    """A Rust codec's `[types]`; docs/languages/rust.md says what each is for."""

    attributes: str = ""
    key: str = ""
    field: str = ""
    omitted_field: str = ""
    unknown_symbol: str = ""
    bare_root: str = ""
    bare_mixed: str = ""
    bytes: str = "Vec<u8>"
    timestamp: str = _TIMESTAMP
    from_micros: str = "Timestamp(micros)"
    to_micros: str = "time.0"
    features: tuple[str, ...] = ()


class RustTypes:
    """In a worker, identifiers are T1, f1 and V1. Derive macros make up names of their own, such as
    ArchivedRoot or a variable `out`, and numbered ones meet none of them.

    With `printed`, logical types have no wrappers, and no wrapper of ours is in the JSON.
    """

    def __init__(self, schema: Schema, header: Header, *, printed: bool = False) -> None:
        self.schema = schema
        self._header, self._printed = header, printed
        self.is_numbered = not (printed or schema.published)
        self.failures = Failures(are_returned=bool(schema.published))
        self.settings = type_settings(header, TypeSettings)
        lists = re.findall(r"derive\(([^)]*)\)", self.settings.attributes)
        self._derived = {name.strip() for each in lists for name in each.split(",")}
        self._readable = Names(schema, _STYLE)
        # For the names of further types.
        self.scope = Scope()
        self.names = type_identifiers(schema, self.scope)
        if self.is_numbered:
            self.names = {name: f"T{n}" for n, name in enumerate(self.names)} | root_names(schema)
        # An Avro schema's fixed types are among them.
        self.byte_strings = [
            each for each in schema.types() if isinstance(each, Scalar) and each.kind is Kind.BYTES
        ]
        chosen: dict[Type, str] = {
            **dict.fromkeys(self.byte_strings, self.settings.bytes),
            Scalar.TIMESTAMP: self.settings.timestamp,
        }
        self.logical = LogicalTypes(schema, self.scope)
        logical = usual_type if printed else self.logical.wrapper
        chosen |= {each: logical(each) for each in self.logical.used}
        self.spell = TypeSyntax(
            SCALARS.plain,
            self.names.__getitem__,
            "Option<{}>",
            "Vec<{}>",
            "HashMap<String, {}>",
            chosen.get,
        ).spell
        # The identifier of each struct's fields and of each enum's variants, by key or symbol.
        self.members = {name: self._members(name) for name in self.names}
        self._fields = {
            name: {each.key: each for each in struct.fields}
            for name, struct in schema.structs.items()
        }
        self._boxed = cyclic_edges(
            {
                name: {
                    held.name
                    for f in struct.fields
                    if isinstance(held := required(f.type), StructRef)
                }
                for name, struct in schema.structs.items()
            }
        )

    def _members(self, name: str) -> dict[str, str]:
        is_enum = name in self.schema.enums
        readable = (self._readable.symbols if is_enum else self._readable.fields)[name]
        has_variants = is_enum or self.is_mixed(name)
        if self.is_numbered:
            return {key: f"{'V' if has_variants else 'f'}{n}" for n, key in enumerate(readable)}
        if not has_variants:
            return {key: field_identifier(each) for key, each in readable.items()}
        scope = Scope(["Self"])
        return {key: scope.claim(key or "empty", pascal, "value") for key in readable}

    def is_mixed(self, name: str) -> bool:
        return self.schema.structs[name].role is Role.MIXED

    def is_boxed(self, struct: str, member: Field) -> bool:
        """Whether the field is on the heap, without which its struct would have no finite size."""
        held = required(member.type)
        holder = self.schema.field_owner(struct)
        return isinstance(held, StructRef) and (holder, held.name) in self._boxed

    def spell_member(self, struct: str, member: Field) -> str:
        held = self.spell(required(member.type))
        if self.is_boxed(struct, member):
            held = f"Box<{held}>"
        optional = isinstance(member.type, Optional) and not self.is_mixed(struct)
        return f"Option<{held}>" if optional else held

    def member(self, struct: str, key: str) -> Field:
        return self._fields[struct][key]

    def is_optional(self, struct: str, member: Field) -> bool:
        return isinstance(member.type, Optional) or self.is_mixed(struct)

    def boxed(self, struct: str, member: Field, value: str) -> str:
        return f"Box::new({value})" if self.is_boxed(struct, member) else value

    def optional_ref(self, struct: str, member: Field, holder: str) -> str:
        """An Option of a reference to an optional field, or to an alternative of a mixed value."""
        identifier, is_boxed = self.members[struct][member.key], self.is_boxed(struct, member)
        if not self.is_mixed(struct):
            return f"{holder}.{identifier}.{'as_deref' if is_boxed else 'as_ref'}()"
        arm = f"{self.names[struct]}::{identifier}(v) => Some({'&**v' if is_boxed else 'v'})"
        return f"(match {holder} {{ {arm}, _ => None }})"

    def needed_ref(self, struct: str, member: Field, holder: str) -> str:
        """A reference to an optional field that the holder's variant always has."""
        found = self.optional_ref(struct, member, holder)
        return f"{found}.expect(INCOMPLETE)"

    def takes_any_number(self, type_: Type) -> bool:
        """Whether it is an enum with a symbol for the numbers that it does not know."""
        return isinstance(type_, EnumRef) and self.schema.enums[type_.name].unknown is not None

    def enum_reader(self, name: str, head: str, number: str, numbers: dict[str, int]) -> list[str]:
        """The function from a symbol's number to its variant."""
        plain, unknown = self.names[name], self.schema.enums[name].unknown
        variants = {symbol: f"{plain}::{own}" for symbol, own in self.members[name].items()}
        failures = self.failures if unknown is None else Failures(are_returned=False)
        arms = [f"{n} => {failures.ok(variants[s])}," for s, n in numbers.items() if s != unknown]
        error = failures.error(f"{plain} has no symbol of this number")
        arms.append(f"_ => {error if unknown is None else variants[unknown]},")
        return block(f"fn {head} -> {failures.result(plain)}", block(f"match {number}", arms))

    def wire_keys(self, struct: str) -> dict[str, str]:
        return wire_keys(self._header, self._readable, struct)

    def trial_order(self, struct: Struct) -> list[Field]:
        """The alternatives of a mixed value, as a library should try them if they have no tag."""
        kind = self.schema.json_kind
        return sorted(struct.fields, key=lambda each: _TRIAL_ORDER.get(kind(each.type), 2))

    def file(self) -> str:
        used = self.schema.types()
        imports = self.logical.imports() if self._printed else self.logical.wrapper_imports()
        if any(isinstance(each, MapOf) for each in used):
            imports.append("use std::collections::HashMap;")
        blocks = [imports]
        blocks += [
            self._mixed(name) if self.is_mixed(name) else self._struct(name)
            for name in self.schema.structs
        ]
        blocks += [self._enum(name) for name in self.schema.enums]
        if not self._printed:
            blocks += self.logical.time_formats()
            blocks += self._timestamp() if Scalar.TIMESTAMP in used else []
        return text(blocks)

    def _timestamp(self) -> list[list[str]]:
        time, settings = self.settings.timestamp, self.settings
        blocks = [
            block(f"pub(crate) fn from_micros(micros: i64) -> {time}", [settings.from_micros]),
            block(f"pub(crate) fn to_micros(time: &{time}) -> i64", [settings.to_micros]),
        ]
        if time != _TIMESTAMP:
            return blocks
        declared = f"pub struct {time}({self._unnamed('pub i64')});"
        return [["/// Microseconds since 1970 in UTC.", *self._attributes(), declared], *blocks]

    def _attributes(self, *more: str) -> list[str]:
        # A worker leaves out what it would compile and never use.
        usual = [] if self.is_numbered else ["Debug", "Clone", "PartialEq"]
        # A trait cannot be derived twice.
        traits = [each for each in dict.fromkeys([*usual, *more]) if each not in self._derived]
        derived = [f"#[derive({', '.join(traits)})]"] if traits else []
        return derived + self.settings.attributes.splitlines()

    def _unnamed(self, field: str) -> str:
        return " ".join([*self.settings.field.splitlines(), field])

    def _keyed(self, key: str, identifier: str, line: str) -> list[str]:
        template = self.settings.key
        if not template:
            return [f"{line} // {literal(key)}" if self.is_numbered else line]
        if template == _SERDE_KEY and key == identifier.removeprefix("r#"):
            return [line]
        return [Template(template).safe_substitute(key=literal(key)), line]

    def _is_bare(self, struct: Struct) -> bool:
        if self._printed:
            return struct.role is not Role.RECORD
        return writes_bare(self._header, self.schema, struct)

    def _struct(self, name: str) -> list[str]:
        struct, keys, lines = self.schema.structs[name], self.wire_keys(name), []
        for member in struct.fields:
            identifier = self.members[name][member.key]
            lines += self.settings.field.splitlines()
            lines += self.settings.omitted_field.splitlines() * member.omitted_when_absent
            declared = f"pub {identifier}: {self.spell_member(name, member)},"
            lines += self._keyed(keys[member.key], identifier, declared)
        bare = self.settings.bare_root.splitlines() * self._is_bare(struct)
        return [*self._attributes(), *bare, *block(f"pub struct {self.names[name]}", lines)]

    def _mixed(self, name: str) -> list[str]:
        struct, keys, lines = self.schema.structs[name], self.wire_keys(name), []
        is_bare = self._is_bare(struct)
        for member in self.trial_order(struct) if is_bare else struct.fields:
            identifier = self.members[name][member.key]
            declared = f"{identifier}({self._unnamed(self.spell_member(name, member))}),"
            lines += [declared] if is_bare else self._keyed(keys[member.key], identifier, declared)
        bare = self.settings.bare_mixed.splitlines() * is_bare
        return [*self._attributes(), *bare, *block(f"pub enum {self.names[name]}", lines)]

    def _enum(self, name: str) -> list[str]:
        # A key that ProtoJSON leaves out stands for the first symbol.
        has_default = not self.is_numbered and any(
            each.omits_default and each.type == EnumRef(name)
            for struct in self.schema.structs.values()
            for each in struct.fields
        )
        lines = ["#[default]"] * has_default
        members, unknown = list(self.members[name].items()), self.schema.enums[name].unknown
        if self.settings.unknown_symbol:
            # serde wants its fallback last, where a schema that has grown has newer symbols.
            members.sort(key=lambda member: member[0] == unknown)
        for symbol, own in members:
            if symbol == unknown:
                lines.append("/// Stands for a value that this version of the schema lacks.")
                lines += self.settings.unknown_symbol.splitlines()
            lines += self._keyed(symbol, own, f"{own},")
        traits = ["Clone", "Copy", *([] if self.is_numbered else ["Eq", "Hash"])]
        attributes = self._attributes(*traits, *["Default"] * has_default)
        return [*attributes, *block(f"pub enum {self.names[name]}", lines)]
