"""From the schema that was measured to one that can be handed out."""

from dataclasses import replace

from wiremark.data.model import Enum, Publication, Schema


def published(schema: Schema, names: Publication) -> Schema:
    enums = {name: _with_room(each) for name, each in schema.enums.items()}
    return replace(schema, enums=enums, published=names)


def _with_room(enum: Enum) -> Enum:
    """The new symbol comes last, so that those of the sample keep the bytes that were measured."""
    if not enum.inferred or enum.unknown is not None:
        return enum
    unknown = "UNSPECIFIED" if all(map(str.isupper, enum.symbols)) else "unspecified"
    while unknown in enum.symbols:
        unknown += "_"
    numbers = (*enum.numbers, 0)
    return replace(enum, symbols=(*enum.symbols, unknown), proto_numbers=numbers, unknown=unknown)
