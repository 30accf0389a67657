"""What differs between two published schemas, whatever their types are called."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

from wiremark.data.model import (
    ROOT,
    Enum,
    EnumRef,
    Field,
    ListOf,
    MapOf,
    Optional,
    Schema,
    Struct,
    StructRef,
    layers,
    leaf,
    renamed,
)
from wiremark.data.numbering import numbered_fields
from wiremark.data.paths import ROOT_PATH, element_path, entry_path, field_path


@dataclass(frozen=True)
class Change:
    path: str
    what: str
    # It leaves all that was there in its place, and no record needs it.
    is_addition: bool = False

    def __str__(self) -> str:
        return f"{self.path}: {self.what}"


def changes(earlier: Schema, now: Schema) -> list[Change]:
    found: list[Change] = []
    paths = {(ROOT, ROOT): ROOT_PATH}
    for pair in (pending := list(paths)):
        was, struct = earlier.structs[pair[0]], now.structs[pair[1]]
        found += [
            *_field_changes(was, struct, paths[pair]),
            *_variant_changes(was, struct, paths[pair]),
        ]
        members = {each.key: each for each in struct.fields}
        for before in (each for each in was.fields if each.key in members):
            path = _innermost(paths[pair], before)
            match leaf(before.type), leaf(members[before.key].type):
                case StructRef(old), StructRef(new) if (old, new) not in paths:
                    paths[old, new] = path
                    pending.append((old, new))
                case EnumRef(old), EnumRef(new) if (old, new) not in paths:
                    paths[old, new] = path
                    found += _symbol_changes(earlier.enums[old], now.enums[new], path)
    return found


def _innermost(parent: str, member: Field) -> str:
    path = field_path(parent, member.key)
    for each in reversed(list(layers(member.type))):
        if isinstance(each, ListOf | MapOf):
            path = element_path(path) if isinstance(each, ListOf) else entry_path(path)
    return path


def _field_changes(was: Struct, now: Struct, parent: str) -> Iterator[Change]:
    before, after = (
        {
            # The fields of variants are numbered within each variant.
            each.key: (each, layout if each.key in common else replace(layout, number=0))
            for common in [{it.key for it in struct.common_fields}]
            for each, layout in numbered_fields(struct)
        }
        for struct in (was, now)
    )
    places = {key: place for place, key in enumerate(after)}
    gone = [key for key in before if key not in after]
    yield from (Change(field_path(parent, key), "the field is gone") for key in gone)
    for place, (key, (old, layout)) in enumerate(before.items()):
        if key in gone:
            continue
        path, (new, new_layout) = field_path(parent, key), after[key]
        if renamed(old.type, lambda _: "") != renamed(new.type, lambda _: ""):
            yield Change(path, "its type has changed")
        elif not gone and (place, layout) != (places[key], new_layout):
            yield Change(path, "its place, number or encoding has changed")
    for key, (new, _) in after.items():
        if key not in before:
            is_optional = isinstance(new.type, Optional)
            what = "a new field" if is_optional else "a new field, which earlier records lack"
            yield Change(field_path(parent, key), what, is_addition=is_optional)


def _variant_changes(was: Struct, now: Struct, path: str) -> Iterator[Change]:
    for place, old in enumerate(was.variants):
        new, name = now.variants[place : place + 1], json.dumps(old.name)
        kept = (old.name, old.keys, set(old.needed))
        if not new or (new[0].name, new[0].keys[: len(old.keys)], set(new[0].needed)) != kept:
            yield Change(path, f"the variant {name} has changed")
        elif older := [each.key for each in was.fields if each.key in new[0].keys[len(old.keys) :]]:
            yield Change(field_path(path, older[0]), f"now in {name} too", is_addition=True)
    for each in now.variants[len(was.variants) :]:
        yield Change(path, f"a new variant {json.dumps(each.name)}", is_addition=True)


def _symbol_changes(was: Enum, now: Enum, path: str) -> Iterator[Change]:
    count = len(was.symbols)
    if (now.symbols[:count], now.numbers[:count]) != (was.symbols, was.numbers):
        yield Change(path, "a symbol is gone, or has another number")
    elif added := now.symbols[count:]:
        yield Change(path, f"new symbols: {', '.join(map(json.dumps, added))}", is_addition=True)
