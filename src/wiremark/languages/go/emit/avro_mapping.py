"""What binds Go's plain types to an Avro schema, by reflection and by their fields' tags.

A type is bound as it is unless it holds a scalar or an optional collection that the library does
not take, a mixed value, variants, or an enum with a symbol that is no Avro name. Only such types
get an own type, and lift and lower copy only those.
"""

from abc import abstractmethod
from typing import ClassVar

from wiremark.codegen.idl.avro import AvroField, AvroFile
from wiremark.codegen.idl.scalars import IDL_SCALARS
from wiremark.codegen.scalars import Direction, LanguageScalars, ScalarForm
from wiremark.codegen.source_text import unicode_literal
from wiremark.data.model import WRAPPED_KEY, EnumRef, ListOf, MapOf, Optional, StructRef, Type
from wiremark.languages.go.emit.avro_scalars import fixed_type, own_name
from wiremark.languages.go.emit.mirror import GoMirror, held, present
from wiremark.languages.go.emit.plain import GoTypes, block, is_nilable

BOXED = WRAPPED_KEY.capitalize()
# The field of a struct's variants. No plain field's name ends in an underscore.
VARIANT = "Variant_"


class AvroMapping(GoMirror):
    """A subclass says how a library holds a union: a mixed value, or a struct's variants."""

    # The collections whose nil the library takes for a null.
    nilable: ClassVar[tuple[type[ListOf | MapOf], ...]]

    def __init__(
        self, types: GoTypes, file: AvroFile, scalars: LanguageScalars[ScalarForm]
    ) -> None:
        super().__init__(types, "avro", file.unions, scalars)
        self.file = file
        self._owners = {
            ref.name: name for name, union in file.variants.items() for _, ref in union.members
        }
        self.optionals = {
            each: types.label(each, f"Optional{number}")
            for number, each in enumerate(types.schema.types())
            if isinstance(each, Optional)
        }
        mapped = file.mapped_types(self._differs)
        # Every box of a union's branch has an own type too.
        self.mapped = {each.name for each in mapped if isinstance(each, StructRef | EnumRef)}
        self.mapped |= file.records.keys() - file.schema.structs.keys()

    @abstractmethod
    def variant_type(self, struct: str) -> str:
        """The type of the field that holds a struct's variants."""

    @abstractmethod
    def union_declarations(self) -> list[list[str]]:
        """What the unions need beside their lift and lower."""

    def fields(self, record: str) -> list[tuple[str, AvroField]]:
        """A record's fields, each with its identifier in Go."""
        owner = self._owners.get(record, record)
        names = self.types.names.fields.get(owner, {WRAPPED_KEY: BOXED})
        return [(names[each.key], each) for each in self.file.records[record]]

    def _differs(self, type_: Type) -> bool:
        needs_pointer = (
            isinstance(type_, Optional)
            and is_nilable(type_.inner)
            and not isinstance(type_.inner, self.nilable)
        )
        has_variants = isinstance(type_, StructRef) and type_.name in self.file.variants
        return (
            needs_pointer
            or has_variants
            or self.is_union(type_)
            or self.scalars.converts(type_, "avro")
        )

    def own_named(self, type_: StructRef | EnumRef | Optional) -> str:
        if isinstance(type_, Optional):
            nilable = isinstance(type_.inner, self.nilable) or self.is_union(type_.inner)
            return ("" if nilable else "*") + self.own(type_.inner)
        if type_.name in self.file.unions:
            return "any"
        if type_.name in self.mapped:
            return own_name(self.file.type_names[type_.name])
        return self.types.spell(type_)

    def own_symbols(self, name: str) -> list[str]:
        return [unicode_literal(symbol) for symbol in self.file.symbols[name].values()]

    def lowers_by_address(self, type_: StructRef) -> bool:
        return not self.is_union(type_)

    def convert_optional(self, direction: Direction, type_: Optional, value: str) -> str:
        return f"{direction}{self.optionals[type_]}({value})"

    def is_union(self, type_: Type) -> bool:
        return isinstance(type_, StructRef) and type_.name in self.file.unions

    def own_types(self) -> list[list[str]]:
        enums = [name for name in self.file.symbols if name in self.mapped]
        blocks = [[f"type {self.own(EnumRef(name))} string"] for name in enums]
        blocks += [
            [f"type {fixed_type(self.file, each)} [{IDL_SCALARS[each].avro_size}]byte"]
            for each in self.file.fixed
        ]
        for name in self.file.records:
            if name in self.mapped:
                lines = [
                    f'{own} {self.own(each.type)} `avro:"{each.name}"`'
                    for own, each in self.fields(name)
                ]
                if union := self.file.variants.get(name):
                    lines.append(f'{VARIANT} {self.variant_type(name)} `avro:"{union.name}"`')
                blocks.append(block(f"type {self.own(StructRef(name))} struct", lines))
        return blocks

    def optional_functions(self) -> list[list[str]]:
        functions = []
        for type_, label in self.optionals.items():
            if self.is_shared(type_):
                continue
            inner, plain, own = type_.inner, self.types.spell(type_), self.own(type_)
            pointed = own != self.own(inner)
            lifted = self.lift(inner, held(inner, "v"))
            lift = f"return worker.Pointer({lifted})" if pointed else f"return {lifted}"
            lower = f"return {present(inner, self.lower(inner, ('*' if pointed else '') + 'own'))}"
            functions += [
                block(f"func lift{label}(v {plain}) {own}", _unless_nil("v", lift)),
                block(f"func lower{label}(own {own}) {plain}", _unless_nil("own", lower)),
            ]
        return functions

    def common_steps(self, type_: StructRef) -> tuple[list[list[str]], list[list[str]]]:
        """The lift and the lower of each field that is in no variant."""
        fields = [(each.type, name) for name, each in self.fields(type_.name)]
        lifts = [[f"own.{name} = {self.lift(kind, f'v.{name}')}"] for kind, name in fields]
        lowers = [[f"v.{name} = {self.lower(kind, f'own.{name}')}"] for kind, name in fields]
        return lifts, lowers


def _unless_nil(name: str, line: str) -> list[str]:
    return [*block(f"if {name} == nil", ["return nil"]), line]
