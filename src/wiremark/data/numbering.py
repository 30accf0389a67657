"""The numbers of a struct's fields."""

import itertools

from wiremark.data.model import INTEGER_RANGES, Field, ProtoLayout, Scalar, Struct, leaf


def numbered_fields(struct: Struct) -> list[tuple[Field, ProtoLayout]]:
    """Each field with its layout: the user's own, or else the lowest free number."""
    taken = {member.proto.number for member in struct.fields if member.proto}
    taken |= {variant.number for variant in struct.variants if variant.number}
    free = (number for number in itertools.count(1) if number not in taken)
    # Protobuf keeps the others in their variants, so the common fields get the short numbers.
    keys = dict.fromkeys(
        each.key for each in [*struct.common_fields, *struct.fields] if not each.proto
    )
    numbers = dict(zip(keys, free, strict=False))
    return [
        (each, each.proto or ProtoLayout(numbers[each.key], _encoding(each)))
        for each in struct.fields
    ]


def _encoding(member: Field) -> str | None:
    held = leaf(member.type)
    is_integer = isinstance(held, Scalar) and held.base in INTEGER_RANGES
    return member.encoding if is_integer else None
