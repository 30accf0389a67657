"""A new version of the user's schema, laid out as the earlier one was published.

Formats other than the schema's own take their numbers from the order of fields, and their types
partly from the sample. So the earlier order holds, and so does what the earlier sample decided.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from wiremark.data.given import Dialect, GivenSchema
from wiremark.data.model import (
    INTEGER_RANGES,
    ROOT,
    Enum,
    EnumRef,
    Field,
    Optional,
    Scalar,
    Schema,
    Struct,
    StructRef,
    Type,
    Variant,
    is_logical,
    leaf,
    with_leaf,
)
from wiremark.data.paths import places

_Item = TypeVar("_Item")


def aligned(earlier: Schema, now: Schema, given: GivenSchema, *, may_reorder: bool) -> Schema:
    """`now` is `given` as the new sample fitted it."""
    # The earlier tables are for the types of fields that only the earlier sample had.
    structs = {
        **now.structs,
        **{n: it for n, it in earlier.structs.items() if n not in now.structs},
    }
    enums = {**now.enums, **{n: it for n, it in earlier.enums.items() if n not in now.enums}}
    earlier_names, pending = {ROOT: ROOT}, [ROOT]

    def field(before: Field, member: Field) -> Field:
        old, new = leaf(before.type), leaf(member.type)
        if isinstance(old, StructRef) and isinstance(new, StructRef):
            pending.extend([new.name] * (new.name not in earlier_names))
            earlier_names.setdefault(new.name, old.name)
        elif isinstance(old, EnumRef) and earlier.enums[old.name].inferred:
            enums[old.name], new = earlier.enums[old.name], old
        elif isinstance(old, EnumRef) and isinstance(new, EnumRef) and may_reorder:
            enums[new.name] = _symbols_in_order(earlier.enums[old.name], enums[new.name])
        elif isinstance(old, Scalar) and _only_samples_differ(old, new, given.dialect):
            new = old
        type_ = with_leaf(member.type, lambda _: new)
        return replace(
            member,
            type=type_,
            encoding=before.encoding if new == old else member.encoding,
            writes_null=before.writes_null and isinstance(type_, Optional),
            omits_default=before.omits_default,
        )

    for name in pending:
        was, struct = earlier.structs[earlier_names[name]], now.structs[name]
        before = {each.key: each for each in was.fields}
        fields = {
            each.key: field(before[each.key], each) if each.key in before else each
            for each in struct.fields
        }
        if name in given.open_structs:
            fields = {k: it for k, it in before.items() if isinstance(it.type, Optional)} | fields
        keys = _earlier_first(before, fields) if may_reorder else list(fields)
        structs[name] = Struct(
            tuple(map(fields.__getitem__, keys)), struct.role, _variants(was, struct)
        )
    used = {type_ for _, type_ in places(Schema(structs, enums))}
    return Schema(
        {name: each for name, each in structs.items() if StructRef(name) in used},
        {name: each for name, each in enums.items() if EnumRef(name) in used},
    )


def _only_samples_differ(old: Scalar, new: Type, dialect: Dialect) -> bool:
    """Then the old type stays, and the new values are held to it."""
    if not isinstance(new, Scalar):
        return old == Scalar.STRING and isinstance(new, EnumRef)
    if dialect is Dialect.AVRO_JSON:
        return replace(old, spelling=None) == replace(new, spelling=None)
    if dialect is Dialect.JSON and (old, new) == (Scalar.I64, Scalar.I32):
        return True
    if old in INTEGER_RANGES or not is_logical(new):
        return False
    return old.kind is new.kind or (old == Scalar.STRING and dialect is Dialect.JSON)


def _earlier_first(earlier: Iterable[_Item], now: Iterable[_Item]) -> list[_Item]:
    own = dict.fromkeys(now)
    return list(dict.fromkeys([*(each for each in earlier if each in own), *own]))


def _symbols_in_order(earlier: Enum, now: Enum) -> Enum:
    symbols = _earlier_first(earlier.symbols, now.symbols)
    numbers = dict(zip(now.symbols, now.numbers, strict=True))
    own_numbers = now.proto_numbers and tuple(numbers[each] for each in symbols)
    return replace(now, symbols=tuple(symbols), proto_numbers=own_numbers)


def _variants(was: Struct, now: Struct) -> tuple[Variant, ...]:
    """Their order tells them apart, so it stays as the user has it."""
    before = {each.name: each for each in was.variants}
    last = max([len(was.common_fields) + len(was.variants), *was.variant_numbers])
    variants = []
    for each in now.variants:
        if old := before.get(each.name):
            keys = tuple(_earlier_first(old.keys, each.keys))
            variants.append(replace(each, number=old.number, keys=keys))
        else:
            variants.append(replace(each, number=(last := last + 1)))
    return tuple(variants)
