"""The variants of a published struct: the field that names them, and what newer data adds."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from wiremark.data.infer.tags import KeyUse, Tag
from wiremark.data.model import EnumRef, Schema, Struct, Variant, required
from wiremark.data.paths import field_path


class VariantError(Exception):
    def __init__(self, path: str, cause: str) -> None:
        super().__init__(cause)
        self.path = path


def tag_of(schema: Schema, name: str, holder: str | None) -> Tag | None:
    """The enum field, of the struct or of the one that holds it, that its variants are named by."""
    names = {each.name for each in schema.structs[name].variants}
    tags = (
        Tag(each.key, is_outer)
        for owner, is_outer in ((name, False), (holder, True))
        if owner is not None
        for each in schema.structs[owner].fields
        if isinstance(held := required(each.type), EnumRef)
        and names <= set(schema.enums[held.name].symbols)
    )
    return next(tags, None)


def grown_variants(
    struct: Struct,
    added: Sequence[str],
    objects: Sequence[tuple[str | None, dict[str, Any]]],
    known: Sequence[str],
    path: str,
) -> tuple[Variant, ...]:
    """For a struct that is about to get the `added` keys. Those in no variant will be common.

    Each object comes with its tag, if it has one. `known` has the tags that were published.
    """
    common = {each.key for each in struct.common_fields}
    order = [*(each.key for each in struct.fields), *added]
    uses: dict[str, KeyUse] = {}
    for tag, value in objects:
        if tag is not None:
            has = frozenset(key for key, held in value.items() if held is not None) - common
            uses[tag] = KeyUse(1, has, has).joined(uses.get(tag))
    variants = {each.name: each for each in struct.variants}
    # By tag: the name of its variant. A kind with only common fields has none.
    homes = {
        tag: _home(tag, use, struct.variants, set(added), is_new=tag not in known)
        for tag, use in sorted(uses.items())
    }
    havers: dict[str, set[str | None]] = defaultdict(set)
    for tag, use in uses.items():
        for key in use.ever:
            havers[key].add(homes[tag])

    def is_common(key: str) -> bool:
        """One kind of record alone does not show that a field is its own."""
        old = havers[key] & {None, *(each.name for each in struct.variants)}
        return key in added and bool(old) and (None in old or len(old) > 1 or len(uses) == 1)

    number = max(len(common) + len(variants), *struct.variant_numbers)
    for tag, home in homes.items():
        keys = [key for key in order if key in uses[tag].ever and not is_common(key)]
        if home in variants:
            own = variants[home]
            if missing := [key for key in own.needed if key not in uses[tag].always]:
                at = field_path(path, missing[0])
                raise VariantError(at, f"a required field of {json.dumps(home)} is missing")
            variants[home] = replace(own, keys=tuple(dict.fromkeys([*own.keys, *keys])))
        elif home is not None and keys:
            needed = tuple(key for key in keys if key in uses[tag].always)
            variants[home] = Variant(home, tuple(keys), needed, number := number + 1)
    return _with_markers(list(variants.values()), path)


def _home(
    tag: str, use: KeyUse, variants: Sequence[Variant], added: set[str], *, is_new: bool
) -> str | None:
    if any(each.name == tag for each in variants) or (is_new and use.always & added):
        return tag
    if not (old := use.ever - added):
        return None
    fitting = (it.name for it in variants if set(it.needed) <= use.always and old <= set(it.keys))
    return next(fitting, tag)


def _with_markers(variants: list[Variant], path: str) -> tuple[Variant, ...]:
    """Which of its required fields marks a variant is not on the wire, so that may change."""
    marked = []
    for place, variant in enumerate(variants, 1):
        later = {key for each in variants[place:] for key in each.keys}
        if set(variant.needed) <= later:
            raise VariantError(
                path,
                f"records of the kind {json.dumps(variant.name)} could not be told from "
                "the others by a field that they always have",
            )
        marked.append(
            replace(variant, needed=tuple(sorted(variant.needed, key=later.__contains__)))
        )
    return tuple(marked)
