"""The type model.

A value of each kind has one form inside wiremark: bool, int, float (an f32 is a float that fits
one exactly), str, bytes, the symbol for an enum, list, and dict for a map or a struct. A logical
type with a spelling is the sample's text, or its integer if it is a count; TIMESTAMP is an int of
microseconds since 1970. A struct's dict is keyed by the fields' keys and leaves out absent fields;
an absent element of a list or map is None.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import chain
from typing import Any, Literal, TypeAlias

from wiremark.data.scalars import Scalar as Scalar
from wiremark.data.scalars import ScalarTable

Record: TypeAlias = dict[str, Any]

ROOT = "Root"
WRAPPED_KEY = "value"


INTEGER_RANGES = {
    Scalar.I32: range(-(2**31), 2**31),
    Scalar.I64: range(-(2**63), 2**63),
    Scalar.U64: range(2**64),
}
# The years 1 to 9999: what RFC 3339, Python and protobuf can all hold.
TIMESTAMP_RANGE = range(-62_135_596_800_000_000, 253_402_300_800_000_000)


@dataclass(frozen=True)
class ListOf:
    element: Type


@dataclass(frozen=True)
class MapOf:
    """A map with string keys."""

    element: Type


@dataclass(frozen=True)
class Optional:
    """A field or element that may be absent. Never directly holds another Optional."""

    inner: Type


@dataclass(frozen=True)
class StructRef:
    name: str


@dataclass(frozen=True)
class EnumRef:
    name: str


Composite: TypeAlias = ListOf | MapOf | StructRef
Type: TypeAlias = Scalar | EnumRef | Optional | Composite
JsonKind: TypeAlias = Literal["bool", "number", "string", "list", "object"]


def _text_or_number(scalar: Scalar) -> JsonKind | None:
    # A language may hold a decimal number in several types, one of them its string.
    return None if scalar.is_number else "string"


_NUMBER: JsonKind = "number"
_JSON_KINDS = ScalarTable[JsonKind | None](
    bool="bool",
    **dict.fromkeys(["i32", "i64", "u64", "f32", "f64"], _NUMBER),
    string="string",
    bytes="string",
    **dict.fromkeys(["timestamp", "uuid", "date", "decimal"], _text_or_number),
)


@dataclass(frozen=True)
class ProtoLayout:
    """How a user's .proto lays a field out, so that protobuf sizes are the ones they would see."""

    number: int
    # The declared integer type (sint32, fixed64, uint32, ...) of the field or of its elements.
    integer: str | None = None
    # The declared type of a map's keys, which the model holds as decimal text (or true and false).
    map_key: str = "string"
    packed: bool = True
    # proto2's `required`: written even when it holds the default.
    always_written: bool = False
    # The value, or each element, sits in a message of one field, as in google.protobuf.Int32Value.
    boxed: bool = False
    # The oneof that it is in.
    oneof: str | None = None
    # A group, or a message field of an edition that is written as one.
    delimited: bool = False


@dataclass(frozen=True)
class AvroLayout:
    """Where a user's Avro schema differs from the one that wiremark would write for a field."""

    # The place of null in each union that has it, from the outermost.
    nulls: tuple[int, ...] = ()
    # The field's type is null, which takes no bytes.
    is_null: bool = False


@dataclass(frozen=True)
class Field:
    key: str
    type: Type
    # For an optional field: the sample writes `null` for an absent value, and keeps the key.
    writes_null: bool = False
    proto: ProtoLayout | None = None
    avro: AvroLayout | None = None
    # A field of a .proto whose default the sample leaves out. A record may then lack it too.
    omits_default: bool = False
    # Without a layout: the protobuf integer type that suits its values, if not the usual one.
    encoding: str | None = None
    # For a schema change: the key that it had before, and whether a reader may take its zero when
    # the writer has no such field.
    former_key: str | None = None
    has_default: bool = False

    @property
    def first_key(self) -> str:
        """What names the field in both versions of a schema."""
        return self.key if self.former_key is None else self.former_key

    @property
    def layout(self) -> ProtoLayout | None:
        """What limits its values, with no regard to its number."""
        return self.proto or (ProtoLayout(0, self.encoding) if self.encoding else None)

    @property
    def omitted_when_absent(self) -> bool:
        return isinstance(self.type, Optional) and not self.writes_null


_ZEROS: dict[Type, Any] = {
    Scalar.BOOL: False,
    Scalar.F32: 0.0,
    Scalar.F64: 0.0,
    Scalar.STRING: "",
    Scalar.BYTES: b"",
}


class Role(StrEnum):
    RECORD = "record"
    # Ours: one optional field for each alternative of a value of mixed kinds; exactly one is set.
    MIXED = "mixed"
    # Ours: a root that is not a struct, held in the one field WRAPPED_KEY.
    WRAPPER = "wrapper"


@dataclass(frozen=True)
class Variant:
    """One of the kinds of record that a struct holds, which IDLs keep in a oneof or a union."""

    name: str
    # The struct's optional fields that it may have, and those of them that it always has.
    keys: tuple[str, ...]
    needed: tuple[str, ...]
    # In a published schema: its number in protobuf's oneof, which no later field may take.
    number: int | None = None

    @property
    def marker(self) -> str:
        """No later variant has it, so a value is of the first variant whose marker it has."""
        return self.needed[0]


@dataclass(frozen=True)
class Struct:
    fields: tuple[Field, ...]
    role: Role = Role.RECORD
    # A value with no marker has only common fields. A struct that holds itself has no variants.
    variants: tuple[Variant, ...] = ()

    @property
    def common_fields(self) -> list[Field]:
        """Those that are in no variant."""
        keys = {key for variant in self.variants for key in variant.keys}
        return [each for each in self.fields if each.key not in keys]

    @property
    def oneofs(self) -> list[list[Field]]:
        """The members of each oneof of the user's .proto."""
        groups: dict[str, list[Field]] = {}
        for each in self.fields:
            if each.proto and each.proto.oneof:
                groups.setdefault(each.proto.oneof, []).append(each)
        return list(groups.values())

    @property
    def variant_numbers(self) -> list[int]:
        """They follow the common fields that the struct had when it was first published."""
        usual = enumerate(self.variants, len(self.common_fields) + 1)
        return [variant.number or number for number, variant in usual]

    def fields_of(self, variant: Variant) -> list[Field]:
        """As an IDL declares them. In the plain value, each of them is optional."""
        fields = [
            replace(each, type=required(each.type)) if each.key in variant.needed else each
            for each in self.fields
            if each.key in variant.keys
        ]
        # A published variant may have gained an older field, which must not shift its others.
        return (
            sorted(fields, key=lambda it: variant.keys.index(it.key)) if variant.number else fields
        )


@dataclass(frozen=True)
class Enum:
    symbols: tuple[str, ...]
    # The numbers that a user's .proto gives the symbols.
    proto_numbers: tuple[int, ...] | None = None
    # Its symbols are then values of the sample, which no shared file may hold.
    inferred: bool = False
    # In a published schema: the symbol that a reader takes for any that it does not know.
    unknown: str | None = None

    @property
    def numbers(self) -> tuple[int, ...]:
        """The user's own, or else positions. Protobuf's guide keeps 0 for an unknown value."""
        first = 1 if self.inferred else 0
        return self.proto_numbers or tuple(range(first, first + len(self.symbols)))


@dataclass(frozen=True)
class Publication:
    """The names under which a scaffold hands a schema to its user."""

    # Words in lower case with dots between them, as in shop.events.v1.
    package: str
    # The identifier of the records' type.
    root: str
    # Protobuf's descriptor of that type in the project's .proto, be it ours or the user's.
    descriptor: Any = field(default=None, compare=False, repr=False)
    # The full name that the user's Avro schema gives each record and enum.
    avro_names: Mapping[str, str] = field(default_factory=dict, compare=False)

    @property
    def short_name(self) -> str:
        """The package's last word that is no version: `events` of shop.events.v1."""
        return re.sub(r"(\.v\d\w*)+$", "", self.package).rpartition(".")[2]


@dataclass(frozen=True)
class Schema:
    """Named structs and enums; records are of the struct ROOT.

    Names are distinct across both tables, but like keys they are any text: `naming` makes
    identifiers of them.
    """

    structs: Mapping[str, Struct]
    enums: Mapping[str, Enum] = field(default_factory=dict)
    # The version that this one was changed from, whose types have the same names.
    earlier: Schema | None = None
    # A second root, which `peek` reads from a record's bytes: a struct of the last field alone.
    peek_root: StructRef | None = None
    # Set for code that a user keeps, whose names must all be readable. A worker's has none.
    published: Publication | None = None

    @property
    def root(self) -> Struct:
        return self.structs[ROOT]

    @property
    def roots(self) -> list[StructRef]:
        return [StructRef(ROOT), *filter(None, [self.peek_root])]

    @property
    def peeked_fields(self) -> list[Field]:
        """The one that `peek` reads, or none: the root's last that is in no variant."""
        return self.root.common_fields[-1:]

    def with_leaves(self, change: Callable[[Type], Type]) -> Schema:
        """With another type for what each field holds inside any lists, maps and optionals."""

        def changed(struct: Struct) -> Struct:
            fields = (replace(each, type=with_leaf(each.type, change)) for each in struct.fields)
            return replace(struct, fields=tuple(fields))

        structs = {name: changed(struct) for name, struct in self.structs.items()}
        earlier = self.earlier and self.earlier.with_leaves(change)
        return replace(self, structs=structs, earlier=earlier)

    def default_of(self, type_: Type) -> Any:
        """Protobuf's, of a field with no presence."""
        match required(type_):
            case ListOf():
                return []
            case MapOf():
                return {}
            case EnumRef(name):
                return self.enums[name].symbols[0]
            case held:
                return _ZEROS.get(held, 0)

    def without_idl_choices(self) -> Schema:
        """Without the variants and the integer encodings that were inferred for IDLs."""
        structs = {
            name: Struct(tuple(replace(each, encoding=None) for each in struct.fields), struct.role)
            for name, struct in self.structs.items()
        }
        return replace(self, structs=structs)

    def holds_itself(self, name: str) -> bool:
        reached: list[str] = []
        for each in chain([name], reached):
            held = (leaf(member.type) for member in self.structs[each].fields)
            reached += {it.name for it in held if isinstance(it, StructRef)}.difference(reached)
        return name in reached

    def field_owner(self, name: str) -> str:
        """The struct that settles the names and numbers of a struct's fields."""
        return ROOT if StructRef(name) == self.peek_root else name

    def earlier_fields(self, name: str) -> tuple[Field, ...]:
        struct = self.earlier.structs.get(name) if self.earlier else None
        return struct.fields if struct else ()

    def types(self) -> list[Type]:
        """Every distinct type in use, each after the types that it is made of."""
        found: dict[Type, None] = dict.fromkeys(self.roots)
        for struct in self.structs.values():
            for member in struct.fields:
                found.update(dict.fromkeys(layers(member.type)))
        return list(found)

    def is_bare(self, struct: Struct) -> bool:
        """Whether a self-describing format can leave out this wrapper of ours and read it back."""
        match struct.role:
            case Role.RECORD:
                return False
            case Role.WRAPPER:
                # Several languages cannot give these a named type that keeps their behaviour.
                held = struct.fields[0].type
                return not isinstance(held, Optional | EnumRef) and not is_logical(held)
            case Role.MIXED:
                kinds = [self.json_kind(member.type) for member in struct.fields]
                return None not in kinds and len(set(kinds)) == len(kinds)

    def json_kind(self, type_: Type) -> JsonKind | None:
        """The kind of JSON value that a type is written as; None if it has no single one."""
        match type_:
            case Optional(inner):
                return self.json_kind(inner)
            case Scalar():
                return _JSON_KINDS[type_]
            case EnumRef():
                return "string"
            case ListOf():
                return "list"
            case MapOf():
                return "object"
            case StructRef(name):
                return "object" if self.structs[name].role is Role.RECORD else None


def kind_name(type_: Type) -> str:
    """What codec headers and workers call a type, whatever it holds."""
    names = {
        ListOf: "list",
        MapOf: "map",
        Optional: "optional",
        EnumRef: "enum",
        StructRef: "struct",
    }
    return str(type_) if isinstance(type_, Scalar) else names[type(type_)]


def is_logical(type_: Type) -> bool:
    return isinstance(type_, Scalar) and type_.base.kind is not type_.kind


def required(type_: Type) -> Type:
    return type_.inner if isinstance(type_, Optional) else type_


def optional(type_: Type) -> Optional:
    return type_ if isinstance(type_, Optional) else Optional(type_)


def layers(type_: Type) -> Iterator[Type]:
    """A type and those inside it, innermost first, without entering structs."""
    match type_:
        case ListOf(inner) | MapOf(inner) | Optional(inner):
            yield from layers(inner)
    yield type_


def leaf(type_: Type) -> Type:
    """What a type holds inside any lists, maps and optionals."""
    return next(layers(type_))


def with_leaf(type_: Type, change: Callable[[Type], Type]) -> Type:
    match type_:
        case Optional(inner):
            return optional(with_leaf(inner, change))
        case ListOf(inner) | MapOf(inner):
            return type(type_)(with_leaf(inner, change))
        case Scalar() | StructRef() | EnumRef():
            return change(type_)


def renamed(type_: Type, rename: Callable[[str], str]) -> Type:
    """The type with another name for its struct or enum, if it holds one."""

    def change(held: Type) -> Type:
        return type(held)(rename(held.name)) if isinstance(held, StructRef | EnumRef) else held

    return with_leaf(type_, change)
