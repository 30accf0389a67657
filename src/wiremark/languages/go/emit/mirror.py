"""Lift and lower for own types that mirror the plain ones: structs, slices and maps.

Whatever has the same type on both sides is shared, not copied. A nil slice or map stays nil.
"""

from abc import abstractmethod
from collections.abc import Container, Sequence

from wiremark.codegen.mapping import MirrorEmitter
from wiremark.codegen.scalars import Direction, LanguageScalars, ScalarForm, Target
from wiremark.codegen.source_text import function_numbers
from wiremark.data.model import ROOT, EnumRef, ListOf, MapOf, StructRef, Type
from wiremark.languages.go.emit.plain import GoTypes, block, go_file, in_parts, is_nilable
from wiremark.languages.go.emit.scalars import MODULE, SCALAR_IMPORTS, SCALARS

_IMPORTS = {**SCALAR_IMPORTS, "idl.": f"{MODULE}/idl"}


class GoMirror(MirrorEmitter):
    own_list, own_map = "[]{}", "map[string]{}"

    def __init__(
        self,
        types: GoTypes,
        target: Target,
        unions: Container[str] = (),
        scalars: LanguageScalars[ScalarForm] = SCALARS,
    ) -> None:
        super().__init__(types.spell, scalars, target, unions)
        self.types = types
        self.labels: dict[Type, str] = {}
        for type_ in [*function_numbers(types.schema), *map(EnumRef, types.schema.enums)]:
            self.labels[type_] = types.label(type_, len(self.labels))

    @abstractmethod
    def own_symbols(self, name: str) -> list[str]:
        """The own constants of an enum, in the order of its symbols."""

    def mapping_file(self, more: list[list[str]]) -> str:
        blocks = [each for root in self.types.schema.roots for each in self._entries(root)]
        return go_file(_IMPORTS, blocks + self.functions(self.labels) + more)

    def _entries(self, type_: StructRef) -> list[list[str]]:
        """What a codec calls. `fillRoot` and `fillLast` decode into a plain value that exists."""
        plain, own = self.types.spell(type_), self.own(type_).removeprefix("*")
        if self.is_shared(type_):
            lift, lower, fill = ["return v"], ["return own"], ["return read(v)"]
        else:
            pointed = own != self.own(type_)
            lifted = self.lift(type_, "*v")
            lowered = self.lower(type_, "own" if pointed else "*own")
            lift = [f"return {lifted}"] if pointed else [f"own := {lifted}", "return &own"]
            lower = [f"v := {lowered}", "return &v"]
            read = block("if err := read(own); err != nil", ["return err"])
            fill = [f"own := new({own})", *read, f"*v = {lowered}", "return nil"]
        entries = [
            [f"type own{plain} = {own}"],
            block(f"func fill{plain}(v *{plain}, read func(own *{own}) error) error", fill),
        ]
        if type_.name == ROOT:
            entries.append(block(f"func lift(v *{plain}) *{own}", lift))
            entries.append(block(f"func lower(own *{own}) *{plain}", lower))
        return entries

    def call(self, direction: Direction, type_: Type, value: str) -> str:
        # A struct is passed by pointer, unless its own type is a pointer or an interface already.
        if isinstance(type_, StructRef) and (direction == "lift" or self.lowers_by_address(type_)):
            value = address(value)
        return f"{direction}{self.labels[type_]}({value})"

    def lowers_by_address(self, type_: StructRef) -> bool:
        return False

    def field_functions(
        self,
        type_: StructRef,
        lifts: list[list[str]],
        lowers: list[list[str]],
        lift_variant: Sequence[str] = (),
        lower_variant: Sequence[str] = (),
    ) -> list[list[str]]:
        """A struct's functions from steps that each fill a field of `own` or of `v`."""
        plain, own, label = self.types.spell(type_), self.own(type_), self.labels[type_]
        pointer = own if own.startswith("*") else f"*{own}"
        both = f"v *{plain}, own {pointer}"
        lift, lift_parts = in_parts(
            f"lift{label}", both, f"v, {'&' if own != pointer else ''}own", lifts
        )
        lower, lower_parts = in_parts(f"lower{label}", both, "&v, own", lowers)
        made = [f"own = new({own[1:]})"] if own == pointer else []
        absent = block("if own == nil", ["return"]) * (own == pointer)
        return [
            block(
                f"func lift{label}(v *{plain}) (own {own})",
                [*made, *lift, *lift_variant, "return"],
            ),
            block(
                f"func lower{label}(own {pointer}) (v {plain})",
                [*absent, *lower, *lower_variant, "return"],
            ),
            *lift_parts,
            *lower_parts,
        ]

    def place(self, struct: StructRef, key: str) -> str:
        return f"v.{self.types.names.fields[struct.name][key]}"

    def enum_functions(self, type_: EnumRef) -> list[list[str]]:
        plain, own, label = self.types.spell(type_), self.own(type_), self.labels[type_]
        constants = self.types.names.symbols[type_.name].values()
        pairs = list(zip(constants, self.own_symbols(type_.name), strict=True))
        lifts = block("switch v", [f"case {a}: own = {b}" for a, b in pairs])
        cases = [f"case {b}: v = {a}" for a, b in pairs]
        if unknown := self.types.unknown_symbol(type_.name):
            lifts.insert(-1, f"default: own = {dict(pairs)[unknown]}")
            cases.append(f"default: v = {unknown}")
        lowers = block("switch own", cases)
        return [
            block(f"func lift{label}(v {plain}) (own {own})", [*lifts, "return"]),
            block(f"func lower{label}(own {own}) (v {plain})", [*lowers, "return"]),
        ]

    def collection_functions(self, type_: ListOf | MapOf) -> list[list[str]]:
        plain, own, label = self.types.spell(type_), self.own(type_), self.labels[type_]
        is_list = isinstance(type_, ListOf)
        loop, item = ("key", "from[key]") if is_list else ("key, item", "item")

        def function(name: str, source: str, target: str, converted: str) -> list[str]:
            body = [
                *block("if from == nil", ["return nil"]),
                f"to := make({target}, len(from))",
                *block(f"for {loop} := range from", [f"to[key] = {converted}"]),
                "return to",
            ]
            return block(f"func {name}{label}(from {source}) {target}", body)

        return [
            function("lift", plain, own, self.lift(type_.element, item)),
            function("lower", own, plain, self.lower(type_.element, item)),
        ]


def address(place: str) -> str:
    return place[1:] if place.startswith("*") else f"&{place}"


def held(type_: Type, place: str) -> str:
    """The value in a place where a plain `type_` is optional and present."""
    return place if is_nilable(type_) else f"*{place}"


def present(type_: Type, value: str) -> str:
    """What goes in a place where a plain `type_` is optional, for it to hold this value."""
    return value if is_nilable(type_) else f"worker.Pointer({value})"
