"""Turns the variants of a JSON Schema into types of the model.

Variants of one JSON kind are merged, as inference merges values, so that a mixed value is split as
near the field as can be and JSON codecs write the user's own JSON.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from dataclasses import replace
from functools import partial

from msgspec import UNSET

from wiremark.data.any_value import any_value_fields
from wiremark.data.given import NO_HINTS, FieldHints
from wiremark.data.importers.draft import Draft, Member, Place
from wiremark.data.importers.json_keywords import Subschema
from wiremark.data.importers.json_layouts import check_enum_numbers, check_layouts
from wiremark.data.importers.json_nodes import Node, Nodes
from wiremark.data.importers.json_scalars import Hints, listed_values, number_kind, string_kind
from wiremark.data.importers.json_variants import Expander, Options, Variant, identity
from wiremark.data.model import (
    WRAPPED_KEY,
    Enum,
    Field,
    ListOf,
    MapOf,
    Optional,
    Role,
    Scalar,
    StructRef,
    Type,
    optional,
    required,
)

_ANY_VALUE = "AnyValue"
_GROUPS = {"boolean": "bool", "integer": "number", "array": "list"}


class TypeMapper:
    def __init__(
        self, nodes: Nodes, expander: Expander, draft: Draft, defined_names: Collection[str]
    ) -> None:
        self._nodes = nodes
        self._expander = expander
        self._draft = draft
        self._defined_names = defined_names
        self.open_structs: set[str] = set()
        self._open_containers: set[Hashable] = set()

    def root(self, node: Node, hints: Hints) -> Type:
        place = Place()
        variants = self._expander.variants(self._expander.options(node, place), place)
        if list(_grouped(variants)) == ["list"]:
            self._draft.note(place, "the schema is of a list, and its elements are the records")
            variants = self._expander.variants(self._elements(variants, place), place)
        groups = _grouped(variants)
        if list(groups) == ["object"]:
            return self._struct(groups["object"], place, as_root=True)
        return self._type(variants, place, hints)

    def _of(self, options: Options, place: Place, hints: Hints) -> Type:
        return self._type(self._expander.variants(options, place), place, hints)

    def _type(self, variants: list[Variant], place: Place, hints: Hints) -> Type:
        groups = _grouped(variants)
        if "any" in groups:
            self._draft.note(place, "any JSON value fits: it is a mixed value, with f64 numbers")
            return Optional(self._any_value(place))
        if not groups:
            self._draft.note(place, "the schema allows no value but null: it is an optional string")
            hints["choices"] = (None,)
            return Optional(Scalar.STRING)
        if len(groups) == 1:
            type_ = self._single(*groups.popitem(), place, hints)
        else:
            self._draft.note(place, "a value of mixed kinds: a struct with a field for each kind")
            members = partial(self._alternatives, groups, place)
            name = self._name(variants, place)
            type_ = self._draft.struct(identity(variants), name, place, members, Role.MIXED)
        return optional(type_) if any(each.kind == "null" for each in variants) else type_

    def _single(self, group: str, variants: list[Variant], place: Place, hints: Hints) -> Type:
        match group:
            case "bool":
                hints["choices"] = listed_values(variants)
                return Scalar.BOOL
            case "number":
                return number_kind(variants, hints, partial(self._draft.note, place), place)
            case "string":
                symbols = listed_values(variants)
                return (
                    self._enum(symbols, variants, place)
                    if symbols
                    else string_kind(variants, hints, place)
                )
            case "object":
                return self._struct(variants, place)
            case "list" | "map":
                return self._container(group, variants, place, hints)
            case _:
                return self._own_struct(variants[0], place)

    def _name(self, variants: list[Variant], place: Place) -> str:
        if (name := self._expander.names.get(identity(variants))) is not None:
            return name
        titles = [part.keywords.title for part in variants[0].parts if part.keywords.title]
        name = (
            titles[-1] if titles and len(variants) == 1 else place.key[:1].upper() + place.key[1:]
        )
        return f"{name}Value" if name in self._defined_names else name

    def _enum(self, symbols: tuple[str, ...], variants: list[Variant], place: Place) -> Type:
        parts = [part for each in variants for part in each.parts]
        words = parts[0].keywords
        enum = Enum(symbols, words.proto_numbers if len(parts) == 1 else None, words.inferred)
        check_enum_numbers(enum, place)
        return self._draft.enum(identity(variants), self._name(variants, place), enum)

    def _container(self, group: str, variants: list[Variant], place: Place, hints: Hints) -> Type:
        key = identity(variants)
        if key in self._open_containers:
            raise place.refusal(f"a {group} that holds only itself needs an object in between")
        self._open_containers.add(key)
        type_: Type
        if group == "list":
            parts = [part.keywords for part in variants[0].parts]
            limits = [each.max_items for each in parts if each.max_items is not None]
            hints.setdefault("min_items", max((each.min_items for each in parts), default=0))
            hints.setdefault("max_items", min(limits, default=None))
            type_ = ListOf(self._of(self._elements(variants, place), place.element(), hints))
        else:
            type_ = MapOf(self._of(self._entries(variants, place), place.entry(), hints))
        self._open_containers.remove(key)
        return type_

    def _elements(self, variants: list[Variant], place: Place) -> Options:
        def declared(part: Node) -> list[Subschema]:
            words = part.keywords
            leading, rest = words.prefix_items, words.items
            if isinstance(rest, list):
                leading, rest = rest, words.additional_items
            if leading:
                self._draft.note(place, "a tuple is a list of whatever any of its positions holds")
            return leading if rest is None else [*leading, rest]

        lists = [each for each in variants if each.kind == "array"]
        return self._contents(
            [{part: declared(part) for part in each.parts} for each in lists], place
        )

    def _entries(self, variants: list[Variant], place: Place) -> Options:
        def declared(part: Node) -> list[Subschema]:
            patterned, rest = (
                list(part.keywords.pattern_properties.values()),
                part.keywords.other_keys,
            )
            return patterned if rest is None else [*patterned, rest]

        return self._contents(
            [{part: declared(part) for part in each.parts} for each in variants], place
        )

    def _contents(self, variants: list[dict[Node, list[Subschema]]], place: Place) -> Options:
        """What fits, in some variant, one of the subschemas of each part that has any."""
        options: Options = []
        for parts in variants:
            factors = [
                [each for source in sources for each in self._expander.inside(part, source, place)]
                for part, sources in parts.items()
                if sources
            ]
            options += self._expander.all_of(factors, place)
        return options

    def _struct(self, variants: list[Variant], place: Place, as_root: bool = False) -> Type:
        name = None if as_root else self._name(variants, place)
        members = partial(self._checked, self._fields(variants, place), place)
        struct = self._draft.struct(identity(variants), name, place, members)
        if any(map(_allows_other_keys, variants)):
            self.open_structs.add(struct.name)
        if len(variants) == 1:
            for declared in filter(None, (part.keywords.variants for part in variants[0].parts)):
                self._draft.variants[struct.name] = declared
        return struct

    def _fields(self, variants: list[Variant], place: Place) -> Iterator[Member]:
        if len(variants) > 1:
            self._draft.note(place, "the kinds of object are one struct with the fields of all")
        declared: defaultdict[str, dict[int, list[tuple[Node, Subschema]]]] = defaultdict(dict)
        needed: defaultdict[str, set[int]] = defaultdict(set)
        for index, variant in enumerate(variants):
            for part, key, source in self._properties(variant, place):
                declared[key].setdefault(index, []).append((part, source))
            for part in variant.parts:
                self._expander.spend(len(part.keywords.required), place)
                for key in part.keywords.required:
                    needed[key].add(index)
                    if key not in declared and len(variants) == 1:
                        declared[key] = {}

        for key, by_variant in declared.items():
            inner = place.field(key)
            nodes = [
                [self._nodes.child(part, source, inner) for part, source in sources]
                for sources in by_variant.values()
            ]
            options: Options = [] if nodes else [()]
            for each in nodes:
                factors = [self._expander.options(node, inner) for node in each]
                options += self._expander.all_of(factors, inner)
            always = len(needed[key]) == len(variants)
            if not (allowed := self._expander.variants(options, inner)):
                if always:
                    raise inner.refusal("the field is required, but no value fits its schema")
                continue
            hints: Hints = {}
            if len(variants) > 1:
                hints["in_variants"] = frozenset(by_variant)
                hints["needed_in_variants"] = frozenset(needed[key])
                hints["tags"] = {
                    index: listed[0]
                    for index, own in zip(by_variant, nodes, strict=True)
                    for listed in (node.keywords.values or [] for node in own)
                    if len(listed) == 1 and isinstance(listed[0], str)
                }
            type_ = self._type(allowed, inner, hints)
            writes_null = always and isinstance(type_, Optional)
            member = Field(key, type_ if always else optional(type_), writes_null)
            yield _annotated(member, nodes[0] if nodes else []), FieldHints(**hints)

    def _properties(self, variant: Variant, place: Place) -> Iterator[tuple[Node, str, Subschema]]:
        keys: set[str] = set()
        for part in variant.parts:
            words = part.keywords
            self._expander.spend(len(words.properties), place)
            keys.update(words.properties)
            yield from ((part, key, source) for key, source in words.properties.items())
        # A key that only `then`, `else` or a dependency names may hold what any of them allows.
        conditional: defaultdict[str, list[tuple[Node, Subschema]]] = defaultdict(list)
        for part in variant.parts:
            for branch in part.keywords.conditionals:
                options = self._expander.inside(part, branch, place)
                for node in dict.fromkeys(node for option in options for node in option):
                    for key, source in node.keywords.properties.items():
                        if key not in keys:
                            conditional[key].append((node, source))
        for key, found in conditional.items():
            yield found[0][0], key, {"anyOf": [source for _, source in found]}

    def _checked(self, members: Iterator[Member], place: Place) -> Iterator[Member]:
        fields = []
        for member in members:
            fields.append(member[0])
            yield member
        check_layouts(fields, place)

    def _alternatives(self, groups: dict[str, list[Variant]], place: Place) -> Iterator[Member]:
        for group, variants in groups.items():
            hints: Hints = {}
            type_ = self._single(group, variants, place, hints)
            yield Field(group, optional(type_)), FieldHints(**hints)

    def _own_struct(self, variant: Variant, place: Place) -> Type:
        (node,) = variant.parts
        name = (
            None if node is self._nodes.top and place.depth == 0 else self._name([variant], place)
        )
        role = Role(node.keywords.role or Role.MIXED)
        if role is Role.WRAPPER and node is not self._nodes.top:
            raise place.refusal("only the top of a schema can have the x-role wrapper")
        members = self._wrapped(node, place) if role is Role.WRAPPER else self._titled(node, place)
        checked = partial(self._checked, members, place)
        return self._draft.struct(identity([variant]), name, place, checked, role)

    def _wrapped(self, node: Node, place: Place) -> Iterator[Member]:
        hints: Hints = {}
        type_ = self._of(self._expander.unmarked(node, place), place, hints)
        yield _annotated(Field(WRAPPED_KEY, type_), [node]), FieldHints(**hints)

    def _titled(self, node: Node, place: Place) -> Iterator[Member]:
        """The alternatives of a mixed struct that was written out, kept apart as they stand."""
        if not node.keywords.any_of:
            raise place.refusal("the x-role mixed goes with anyOf; remove it for a plain type")
        for index, source in enumerate(node.keywords.any_of, start=1):
            branch = self._nodes.child(node, source, place)
            hints: Hints = {}
            type_ = self._of(self._expander.options(branch, place), place, hints)
            if type_ != required(type_):
                raise place.refusal("allow null where the mixed value is used, not among its anyOf")
            title = branch.keywords.title
            member = Field(f"option{index}" if title is None else title, Optional(type_))
            yield _annotated(member, [branch]), FieldHints(**hints)

    def _any_value(self, place: Place) -> StructRef:
        def members() -> Iterator[Member]:
            return ((each, NO_HINTS) for each in any_value_fields(self._any_value(place)))

        return self._draft.struct(_ANY_VALUE, _ANY_VALUE, place, members, Role.MIXED)


def _grouped(variants: list[Variant]) -> dict[str, list[Variant]]:
    """The variants other than null, by the one type of the model that they merge into."""
    groups: dict[str, list[Variant]] = {}
    for each in variants:
        group = _GROUPS.get(each.kind, each.kind)
        if group == "object" and not _has_fields(each):
            group = "map"
        elif group == "own":
            group = f"mixed{len(groups) + 1}"
        if group != "null":
            groups.setdefault(group, []).append(each)
    return groups


def _has_fields(variant: Variant) -> bool:
    words = [part.keywords for part in variant.parts]
    return any(each.properties for each in words) or (
        any(each.other_keys is False for each in words)
        and not any(each.pattern_properties for each in words)
    )


def _allows_other_keys(variant: Variant) -> bool:
    words = (part.keywords for part in variant.parts)
    return all(each.other_keys is not False or each.pattern_properties for each in words)


def _annotated(member: Field, nodes: list[Node]) -> Field:
    for words in (node.keywords for node in nodes):
        if words.writes_null is not UNSET and isinstance(member.type, Optional):
            member = replace(member, writes_null=words.writes_null)
        if words.proto:
            member = replace(member, proto=words.proto)
        if words.avro:
            member = replace(member, avro=words.avro)
        if words.encoding:
            member = replace(member, encoding=words.encoding)
    return member
