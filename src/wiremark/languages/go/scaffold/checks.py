"""What `Encode` checks first, because the mapping or the library would change it in silence.

Go's types can hold more than the schema allows. A worker is never given such a value, so it has no
checks. files/check_helpers.go has what these call.
"""

from typing import assert_never

from wiremark.codegen.source_text import unicode_literal
from wiremark.data.model import (
    ROOT,
    EnumRef,
    Field,
    ListOf,
    MapOf,
    Optional,
    Role,
    Scalar,
    StructRef,
    Type,
    required,
)
from wiremark.data.proto_ranges import PROTO_INTEGER_RANGES, declared_range
from wiremark.data.scalars import Kind
from wiremark.languages.go.emit.mirror import address
from wiremark.languages.go.emit.plain import NILABLE, POINTER, SLICE, GoTypes, block, go_file
from wiremark.languages.go.emit.proto import OWN_SCALARS
from wiremark.languages.go.emit.scalars import SCALAR_IMPORTS

_NANOSECONDS = 9


class Checks:
    def __init__(self, types: GoTypes) -> None:
        self._types, self._idl = types, types.header.idl
        # The structs that have a check of their own, or hold one that has.
        self._checked: list[str] = []
        while more := [
            name for name in types.schema.structs if name not in self._checked and self._body(name)
        ]:
            self._checked += more

    @property
    def are_needed(self) -> bool:
        return ROOT in self._checked

    def file(self) -> str:
        blocks = [
            block(f"func check{own}(v *{own}) error", [*self._body(name), "return nil"])
            for name, own in self._types.names.types.items()
            if name in self._checked
        ]
        return go_file({"fmt.": "fmt", **SCALAR_IMPORTS}, blocks)

    def _body(self, name: str) -> list[str]:
        lines = self._variants(name) + self._alternatives(name)
        for each in self._types.schema.structs[name].fields:
            place = self._place(name, each)
            label = f"{self._types.names.types[name]}.{place.removeprefix('v.')}"
            lines += self._keys(each, place, label) + self._value(each, each.type, place, label)
        return lines

    def _place(self, struct: str, field: Field) -> str:
        return f"v.{self._types.names.fields[struct][field.key]}"

    def _present(self, type_: Type, place: str, *, nested: bool = False) -> tuple[str, str]:
        """For an optional: the condition that it has a value, and where that is."""
        forms = {
            NILABLE: (f"{place} != nil", place),
            POINTER: (f"{place} != nil", f"*{place}"),
            SLICE: (f"len({place}) > 0", f"{place}[0]"),
        }
        form = self._types.optional_form(required(type_), nested=nested)
        return forms.get(form, (f"{place}.Valid", f"{place}.Value"))

    def _presence(self, struct: str, fields: list[Field]) -> tuple[str, dict[str, str]]:
        """A literal that tells which of the fields are set, and the condition for each key."""
        is_set = {it.key: self._present(it.type, self._place(struct, it))[0] for it in fields}
        rows = [f"{{{unicode_literal(key)}, {condition}}}," for key, condition in is_set.items()]
        return "\n".join(["optionalFields{", *rows, "}"]), is_set

    def _variants(self, name: str) -> list[str]:
        struct, own = self._types.schema.structs[name], self._types.names.types[name]
        if not (self._idl and struct.variants):
            return []
        common = struct.common_fields
        literal, is_set = self._presence(name, [it for it in struct.fields if it not in common])
        cases = ["case count == 0:"]
        for each in struct.variants:
            others = (f"oneIf({is_set[key]})" for key in each.keys if key not in each.needed)
            count = "+".join([str(len(each.needed)), *others])
            needed = " && ".join(is_set[key] for key in each.needed)
            cases.append(f"case count == {count} && {needed}:")
        refusal = _error(f"no variant of {own} has exactly the fields %q", "fields.keysSet()")
        return [
            f"fields := {literal}",
            *block("switch count := fields.countSet();", [*cases, "default:", refusal]),
        ]

    def _alternatives(self, name: str) -> list[str]:
        """Those of a mixed value, or of each oneof in the user's .proto."""
        struct, own = self._types.schema.structs[name], self._types.names.types[name]
        groups = struct.oneofs if self._idl == "proto" else []
        if struct.role is Role.MIXED and (self._idl or self._types.is_bare_mixed(name)):
            groups = [list(struct.fields)]
        refusal = _error(f"{own} may have only one of the fields %q", "fields.keysSet()")
        lines = []
        for fields in groups:
            if len(fields) > 1:
                literal = self._presence(name, fields)[0]
                lines += block(f"if fields := ({literal}); fields.countSet() > 1", [refusal])
        return lines

    def _keys(self, field: Field, place: str, label: str) -> list[str]:
        """Those of a map whose keys are not strings in the user's .proto."""
        if self._idl != "proto" or not field.proto or field.proto.map_key == "string":
            return []
        own = OWN_SCALARS[field.proto.map_key]
        is_unfit = f"worker.FormatKey(worker.ParseKey[{own}](key)) != key"
        if own == "bool":
            is_unfit = 'key != "true" && key != "false"'
        refusal = _error(f"{label} has the key %q, which is no {own}", "key")
        return block(f"for key := range {place}", block(f"if {is_unfit}", [refusal]))

    def _value(
        self, field: Field, type_: Type, place: str, label: str, *, nested: bool = False
    ) -> list[str]:
        match type_:
            case Scalar():
                return self._scalar(field, type_, place, label)
            case EnumRef(name):
                return self._symbol(name, place, label)
            case StructRef(name):
                call = f"check{self._types.names.types[name]}({address(place)})"
                lines = block(f"if err := {call}; err != nil", ["return err"])
                return lines if name in self._checked else []
            case ListOf(element) | MapOf(element):
                head = f"for _, item := range {place}"
                lines = self._value(field, element, "item", label, nested=True)
            case Optional(inner):
                condition, held = self._present(type_, place, nested=nested)
                head, lines = (
                    f"if {condition}",
                    self._value(field, inner, held, label, nested=nested),
                )
            case _:
                assert_never(type_)
        return block(head, lines) if lines else []

    def _symbol(self, name: str, place: str, label: str) -> list[str]:
        """Without an IDL, any text is written as it is."""
        if not self._idl:
            return []
        enum, is_proto = self._types.schema.enums[name], self._idl == "proto"
        # A method is called through a pointer too.
        unfit = [f"!{place.removeprefix('*')}.Known()"]
        if enum.unknown is not None or (is_proto and 0 in enum.numbers):
            unfit.append(f'{place} != ""')
        if enum.unknown is None and is_proto:
            unfit.append(f"!isEnumNumber(string({place}))")
        refusal = _error(f"{label} has the unknown symbol %q", place)
        return block(f"if {' && '.join(unfit)}", [refusal])

    def _scalar(self, field: Field, scalar: Scalar, place: str, label: str) -> list[str]:
        value = place.removeprefix("*")
        counts_time = self._idl and self._idl != "proto" and scalar.kind is Kind.TIMESTAMP
        if counts_time and scalar.scale == _NANOSECONDS:
            is_unfit = f"!time.Unix(0, {value}.UnixNano()).Equal({place})"
        elif scalar.kind is Kind.DECIMAL and scalar.avro_size and scalar.precision:
            digits = scalar.precision - (scalar.scale or 0)
            is_unfit = f"{value}.Abs().Cmp(decimal.New(1, {digits})) >= 0"
        elif self._idl == "proto" and scalar == Scalar.I64 and _is_uint32(field):
            is_unfit = f"int64(uint32({place})) != {place}"
        else:
            return []
        return block(f"if {is_unfit}", [_error(f"{label} has no room for %v", place)])


def _is_uint32(field: Field) -> bool:
    return declared_range(Scalar.I64, field.layout) == PROTO_INTEGER_RANGES["uint32"]


def _error(message: str, argument: str) -> str:
    return f"return fmt.Errorf({unicode_literal(message)}, {argument})"
