"""From the schema that was measured to one that can be handed out, with the same bytes."""

import string
from dataclasses import replace

from wiremark.data.model import ROOT, Enum, EnumRef, Schema, Struct, StructRef, leaf, renamed
from wiremark.scaffolding.naming import TypeNames


def with_room(schema: Schema) -> Schema:
    """Inferred enums get a symbol for unknown values, and variants keep their numbers from now."""
    enums = {name: _with_unknown(each) for name, each in schema.enums.items()}
    structs = {name: _with_numbered_variants(each) for name, each in schema.structs.items()}
    return replace(schema, structs=structs, enums=enums)


def with_readable_names(schema: Schema, root: str) -> Schema:
    """A type that would be Item2 is named after what holds it, as in OrderItem."""
    names, claims = {ROOT: ROOT}, TypeNames([root])
    own = {*schema.structs, *schema.enums}
    for owner in (reached := [ROOT]):
        for member in schema.structs[owner].fields:
            held = leaf(member.type)
            if isinstance(held, StructRef | EnumRef) and held.name not in names:
                stem = held.name.rstrip(string.digits)
                holder = root if owner == ROOT else names[owner]
                name = claims.claim(stem if stem in own else held.name, holder, member.key)
                names[held.name] = name if name != ROOT else claims.claim(name, holder)
                reached += [held.name] * isinstance(held, StructRef)
    changed = schema.with_leaves(lambda each: renamed(each, names.__getitem__))
    return Schema(
        {names[name]: each for name, each in changed.structs.items() if name in names},
        {names[name]: each for name, each in changed.enums.items() if name in names},
    )


def _with_unknown(enum: Enum) -> Enum:
    """The new symbol comes last, so that those of the sample keep the bytes that were measured."""
    if not enum.inferred or enum.unknown is not None:
        return enum
    taken = {each.lower() for each in enum.symbols}
    unknown = "unspecified"
    while unknown in taken:
        unknown += "_value"
    if all(map(str.isupper, enum.symbols)):
        unknown = unknown.upper()
    numbers = (*enum.numbers, 0)
    return replace(enum, symbols=(*enum.symbols, unknown), proto_numbers=numbers, unknown=unknown)


def _with_numbered_variants(struct: Struct) -> Struct:
    variants = (
        replace(each, number=number, keys=tuple(it.key for it in struct.fields_of(each)))
        for each, number in zip(struct.variants, struct.variant_numbers, strict=True)
    )
    return replace(struct, variants=tuple(variants))
