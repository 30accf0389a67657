"""A project's module `check`, which finds the values that `encode` would drop or change."""

from collections.abc import Iterator

from wiremark.codegen.source_text import text
from wiremark.data.model import (
    ROOT,
    EnumRef,
    Field,
    ListOf,
    MapOf,
    Optional,
    Scalar,
    StructRef,
    Type,
    required,
)
from wiremark.data.scalars import Kind
from wiremark.languages.codec import Header
from wiremark.languages.rust.emit.plain import RustTypes
from wiremark.languages.rust.emit.proto_types import PROTO_SCALARS
from wiremark.languages.rust.emit.scalars import SCALARS
from wiremark.languages.rust.emit.syntax import block, literal
from wiremark.languages.rust.scaffold.json_files import template
from wiremark.languages.rust.scaffold.pruning import pruned

_SUMMARY = "/// Fails if the schema cannot hold one of its values."


class Checks:
    """A method `check` for each type that can hold such a value, at any depth."""

    def __init__(self, types: RustTypes, header: Header) -> None:
        self._types, self._header = types, header
        self._helpers: set[str] = set()
        self._checked: set[str] = set()
        structs = types.schema.structs
        while found := {it for it in structs if it not in self._checked and self._body(it)}:
            self._checked |= found
        self.are_needed = ROOT in self._checked

    def helpers(self) -> str:
        return pruned({"": template("check.rs")}, self._helpers)[""]

    def methods(self) -> str:
        names = (name for name in self._types.schema.structs if name in self._checked)
        return text(map(self._method, names))

    def _method(self, name: str) -> list[str]:
        method = block("pub fn check(&self) -> Result<()>", [*self._body(name), "Ok(())"])
        return block(f"impl {self._types.names[name]}", [_SUMMARY, *method])

    def _body(self, name: str) -> list[str]:
        is_mixed = self._types.is_mixed(name)
        lines = [] if is_mixed else [*self._variants(name), *self._oneofs(name)]
        for member in self._types.schema.structs[name].fields:
            own = self._types.members[name][member.key]
            if is_mixed:
                inner = self._value(member, required(member.type), "value")
                lines += _around(f"if let Self::{own}(value) = self", inner)
            else:
                lines += self._value(member, member.type, f"self.{own}")
        return lines

    def _call(self, helper: str, *arguments: object) -> str:
        self._helpers.add(helper.partition("::")[0])
        return f"{helper}({', '.join(map(str, arguments))})?;"

    def _has(self, struct: str, key: str) -> str:
        return f"self.{self._types.members[struct][key]}.is_some()"

    def _presence(self, struct: str, keys: list[str]) -> str:
        return _array([f"({literal(key)}, {self._has(struct, key)})" for key in keys])

    def _variants(self, name: str) -> Iterator[str]:
        """An IDL has room only for the sets of optional fields that the sample had."""
        if variants := self._types.schema.structs[name].variants:
            keys = dict.fromkeys(key for each in variants for key in each.keys)
            yield f"let fields = {self._presence(name, [*keys])};"
            yield "let variants = ["
            for each in variants:
                needed = [self._has(name, key) for key in each.needed]
                others = [self._has(name, key) for key in each.keys if key not in each.needed]
                yield f"Variant::new(&{_array(needed)}, &{_array(others)}),"
            yield "];"
            self._helpers.add("new")
            yield self._call("check_variant", "&fields", "&variants")

    def _oneofs(self, name: str) -> Iterator[str]:
        for members in self._types.schema.structs[name].oneofs:
            if self._header.idl == "proto" and len(members) > 1:
                keys = [each.key for each in members]
                yield self._call("check_oneof", f"&{self._presence(name, keys)}")

    def _value(self, member: Field, type_: Type, place: str) -> list[str]:
        """`place` is a field of `self`, or the reference `value`."""
        match type_:
            case Optional(inner):
                head = f"if let Some(value) = {_borrowed(place)}"
                return _around(head, self._value(member, inner, "value"))
            case ListOf(inner):
                head = f"for value in {_borrowed(place)}"
                return _around(head, self._value(member, inner, "value"))
            case MapOf(inner):
                lines = _around(f"for key in {place}.keys()", [*self._map_key(member)])
                head = f"for value in {place}.values()"
                return lines + _around(head, self._value(member, inner, "value"))
            case StructRef(name):
                return [f"{place}.check()?;"] if name in self._checked else []
            case EnumRef():
                return []
            case Scalar():
                key = literal(member.key)
                return [*self._scalar(type_, key, place), *self._range(member, type_, place)]

    def _map_key(self, member: Field) -> Iterator[str]:
        if self._header.idl == "proto" and member.proto and member.proto.map_key != "string":
            helper = f"check_map_key::<{PROTO_SCALARS[member.proto.map_key]}>"
            yield self._call(helper, literal(member.key), "key")

    def _scalar(self, scalar: Scalar, key: str, place: str) -> Iterator[str]:
        if scalar in (Scalar.F32, Scalar.F64) and self._header.wire_format == "json":
            yield self._call("check_finite", key, _copied(place))
        elif not scalar.spelling:
            return
        elif scalar.kind is Kind.DATE:
            yield self._call("check_year", key, f"&{place}.0")
        elif scalar.kind is Kind.TIMESTAMP:
            yield self._call("check_time", key, _borrowed(place))
        elif scalar.kind is Kind.DECIMAL and scalar.scale is not None:
            # Only Avro gives a decimal of over 18 digits one scale.
            is_avro = self._header.idl == "avro"
            if scalar.stored == Scalar.I64:
                yield self._call("check_decimal", key, _borrowed(place))
            elif is_avro and scalar.held_as_text:
                yield self._call("check_long_decimal", key, _borrowed(place), scalar.scale)
            elif is_avro:
                yield self._call("check_scale", key, f"{place}.0", scalar.scale)

    def _range(self, member: Field, scalar: Scalar, place: str) -> Iterator[str]:
        """The mapping casts an integer whose protobuf type is not the plain one."""
        integer = member.layout.integer if member.layout and self._header.idl == "proto" else None
        if integer and PROTO_SCALARS[integer] != SCALARS.plain(scalar.base):
            value = f"{place}.pack()" if scalar.spelling else _copied(place)
            yield self._call(f"check_range::<{PROTO_SCALARS[integer]}>", literal(member.key), value)


def _array(items: list[str]) -> str:
    return f"[{', '.join(items)}]"


def _around(head: str, lines: list[str]) -> list[str]:
    return block(head, lines) if lines else []


def _borrowed(place: str) -> str:
    return place if place == "value" else f"&{place}"


def _copied(place: str) -> str:
    return "*value" if place == "value" else place
