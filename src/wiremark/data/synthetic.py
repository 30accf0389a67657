"""Seeded records for a schema that came with no sample."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Any

from wiremark.data import synthetic_values as values
from wiremark.data.dataset import Dataset, Note
from wiremark.data.given import FieldHints, GivenSchema
from wiremark.data.heights import least_heights
from wiremark.data.limits import MAX_DEPTH
from wiremark.data.model import (
    ROOT,
    EnumRef,
    Field,
    ListOf,
    MapOf,
    Optional,
    Record,
    Role,
    Scalar,
    StructRef,
    Type,
    required,
)
from wiremark.data.paths import ROOT_PATH
from wiremark.data.proto_ranges import declared_range
from wiremark.data.scalars import Kind
from wiremark.errors import InputError

RECORD_COUNT = 300
# Sizes are counted in values. A schema whose records are all large gets fewer of them.
_FEWEST_RECORDS = 8
_VALUES_IN_ALL = 400_000
_LARGEST_RECORD = 50_000
_MOST_SPARE_VALUES = 2_000
_BYTES_PER_VALUE = 64
_DEEPEST_RECURSION = 4
_PRESENT = 0.8
_LENGTHS = (0, 1, 1, 2, 2, 3, 3, 4, 5, 8)


def synthetic_dataset(given: GivenSchema, seed: int) -> Dataset:
    # A record is made field by field, with no regard to variants.
    structs = {name: replace(each, variants=()) for name, each in given.schema.structs.items()}
    given = replace(given, schema=replace(given.schema, structs=structs))
    generator = _Generator(given, Random(seed))
    if generator.least_sizes[ROOT] > _LARGEST_RECORD:
        raise InputError(
            f"{given.file}: even the smallest record holds more than {_LARGEST_RECORD:,} values, "
            "too many to generate; pass a sample"
        )
    records: list[Record] = []
    while len(records) < (RECORD_COUNT if generator.made < _VALUES_IN_ALL else _FEWEST_RECORDS):
        records.append(generator.record())
    note = Note(
        ROOT_PATH,
        f"the records are synthetic (seed {seed}): their lengths and values are guesses, "
        "so pass a sample for sizes and times that hold for your data",
    )
    return Dataset(
        given.name,
        given.schema,
        records,
        len(records),
        notes=(note, *given.notes),
        files=(given.file,) if given.file else (),
        synthetic=True,
        wire_format=given.source.format if given.source else "json",
    )


class _Generator:
    """Makes what a record must hold, and what it may hold while its allowance of values lasts."""

    def __init__(self, given: GivenSchema, random: Random) -> None:
        self._given = given
        self._schema = given.schema
        self._random = random
        self._heights = least_heights(given.schema)
        self.least_sizes: dict[str, int] = {}
        for name in self._heights:
            self.least_sizes[name] = self._least_size(name)
        field_count = sum(len(each.fields) for each in given.schema.structs.values())
        self._allowance = min(100 + 4 * field_count, _MOST_SPARE_VALUES)
        self._spare = 0
        self._open: Counter[str] = Counter()
        self.made = 0

    def record(self) -> Record:
        self._spare = self._allowance
        return self._struct(ROOT, 0)

    def _least_size(self, name: str) -> int:
        struct = self._schema.structs[name]
        if struct.role is Role.MIXED:
            lowest = self._lowest(struct.fields)
            return self._size(required(lowest.type), self._given.hints_for(name, lowest.key))
        sizes = (
            self._size(each.type, self._given.hints_for(name, each.key)) for each in struct.fields
        )
        return 1 + sum(sizes)

    def _lowest(self, alternatives: tuple[Field, ...]) -> Field:
        return min(alternatives, key=lambda each: self._height(required(each.type)))

    def _height(self, type_: Type) -> int:
        return self._heights[type_.name] if isinstance(type_, StructRef) else 0

    def _size(self, type_: Type, hints: FieldHints) -> int:
        if isinstance(type_, StructRef):
            return self.least_sizes[type_.name]
        if isinstance(type_, Scalar):
            return 1 + (type_.avro_size or 0) // _BYTES_PER_VALUE
        return 1

    def _afford(self, type_: Type, hints: FieldHints, depth: int) -> bool:
        """Whether there is room for a value that could be left out. If so, it is paid for."""
        size = self._size(type_, hints)
        if depth + self._height(type_) >= MAX_DEPTH:
            return False
        if isinstance(type_, StructRef) and self._open[type_.name] >= _DEEPEST_RECURSION:
            return False
        # The last of the allowance may be overdrawn, or a large struct would never appear.
        if self._spare <= 0 or size > _LARGEST_RECORD:
            return False
        self._spare -= size
        return True

    def _struct(self, name: str, depth: int) -> Record:
        struct = self._schema.structs[name]
        self._open[name] += 1
        if struct.role is Role.MIXED:
            member = self._random.choice(struct.fields)
            if not self._afford(
                required(member.type), self._given.hints_for(name, member.key), depth
            ):
                member = self._lowest(struct.fields)
            hints = self._given.hints_for(name, member.key)
            record = {member.key: self._value(required(member.type), member, hints, depth + 1)}
        else:
            record = self._fields(name, depth + 1)
        self._open[name] -= 1
        return record

    def _fields(self, name: str, depth: int) -> Record:
        random, fields = self._random, self._schema.structs[name].fields
        members = [(each, self._given.hints_for(name, each.key)) for each in fields]
        chosen = {random.choice(each).key for each in self._schema.structs[name].oneofs}
        variants = sorted({index for _, hints in members for index in hints.in_variants})
        variant = random.choice(variants) if variants else None

        made = {}
        # In any order, so that the first fields do not always use up the allowance.
        random.shuffle(members)
        for member, hints in members:
            type_ = member.type
            if member.avro and member.avro.is_null:
                continue
            if member.proto and member.proto.oneof:
                if member.key in chosen and self._afford(required(type_), hints, depth):
                    made[member.key] = self._value(required(type_), member, hints, depth)
            elif variant is None or variant in hints.in_variants or type_ is required(type_):
                if variant in hints.needed_in_variants and type_ is not required(type_):
                    type_ = required(type_)
                    if not self._afford(type_, hints, depth):
                        continue
                made[member.key] = self._value(type_, member, hints, depth)
                tag = None if variant is None else hints.tags.get(variant)
                if tag is not None and self._is_symbol(tag, type_):
                    made[member.key] = tag
        return {each.key: made[each.key] for each in fields if made.get(each.key) is not None}

    def _is_symbol(self, text: str, type_: Type) -> bool:
        held = required(type_)
        return isinstance(held, EnumRef) and text in self._schema.enums[held.name].symbols

    def _value(self, type_: Type, member: Field, hints: FieldHints, depth: int) -> Any:
        random = self._random
        self.made += 1
        match type_:
            case Optional(inner):
                present = random.random() < _PRESENT and self._afford(inner, hints, depth)
                return self._value(inner, member, hints, depth) if present else None
            case ListOf(element):
                length = random.choice(_LENGTHS)
                if type_ is required(member.type):
                    length = max(length, min(hints.min_items, _MOST_SPARE_VALUES))
                    length = length if hints.max_items is None else min(length, hints.max_items)
                count = sum(self._afford(element, hints, depth + 1) for _ in range(length))
                return [self._value(element, member, hints, depth + 1) for _ in range(count)]
            case MapOf(element):
                declared = member.proto.map_key if member.proto else "string"
                return {
                    values.map_key(random, declared): self._value(element, member, hints, depth + 1)
                    for _ in range(random.choice(_LENGTHS))
                    if self._afford(element, hints, depth + 1)
                }
            case StructRef(name):
                return self._struct(name, depth)
            case EnumRef(name):
                return random.choice(self._schema.enums[name].symbols)
            case Scalar():
                return self._scalar(type_, member, hints)

    def _scalar(self, kind: Scalar, member: Field, hints: FieldHints) -> object:
        random = self._random
        if hints.choices and kind in (Scalar.BOOL, Scalar.STRING):
            return random.choice(hints.choices)
        match kind.kind:
            case Kind.I32 | Kind.I64 | Kind.U64:
                allowed = declared_range(kind, member.layout)
                if choices := [int(each) for each in hints.choices if int(each) in allowed]:
                    return random.choice(choices)
                return values.integer(random, member.key, allowed, hints)
            case Kind.F32 | Kind.F64:
                if hints.choices:
                    return values.as_kind(random.choice(hints.choices), kind)
                return values.floating(random, kind, hints)
            case Kind.BOOL:
                return random.random() < 0.5
            case Kind.BYTES:
                size = kind.avro_size
                return random.randbytes(random.randint(8, 48) if size is None else size)
            case Kind.TIMESTAMP | Kind.UUID | Kind.DATE | Kind.DECIMAL:
                return values.logical(random, kind)
            case Kind.STRING:
                return values.text(random, member.key, hints)
