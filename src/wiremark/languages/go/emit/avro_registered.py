"""Avro's unions for a library that is told a Go type for each branch."""

from wiremark.codegen.idl.avro import AvroFile, Branch
from wiremark.codegen.source_text import unicode_literal
from wiremark.data.model import (
    Field,
    ListOf,
    MapOf,
    Scalar,
    StructRef,
    Type,
    is_logical,
    leaf,
    required,
)
from wiremark.languages.go.emit.avro_mapping import BOXED, VARIANT, AvroMapping
from wiremark.languages.go.emit.avro_scalars import avro_scalars, logical_type
from wiremark.languages.go.emit.mirror import held, present
from wiremark.languages.go.emit.plain import GoTypes, block
from wiremark.languages.go.emit.variants import GoVariant, switch

# It moves a local timestamp by the machine's time zone, and knows no nanoseconds.
_BOUND_TIMES = ("timestamp-millis", "timestamp-micros", "date")
_UNKNOWN_TYPES = ("timestamp-nanos", "local-timestamp-nanos")


class RegisteredUnions(AvroMapping):
    nilable = (ListOf,)

    def __init__(self, types: GoTypes, file: AvroFile) -> None:
        # A branch is told by its Go type, and an Avro name stands for one type in all unions.
        branches = (each.type for union in file.unions.values() for each in union)
        binds = not any(is_logical(leaf(each)) for each in branches)
        super().__init__(types, file, avro_scalars(file, _BOUND_TIMES, binds=binds))

    def variant_type(self, struct: str) -> str:
        return "any"

    def struct_functions(self, type_: StructRef) -> list[list[str]]:
        lifts, lowers = self.common_steps(type_)
        union = self.file.variants.get(type_.name)
        functions, lift_cases, lower_cases = [], [], []
        for each, record in union.members if union else []:
            variant, own = GoVariant(self.types, type_.name, each), self.own(record)
            functions += self._variant_functions(variant, record)
            lifted, lowered, case = f"*lift_{own}(v, new({own}))", "&held", own
            if self._is_one_pointer(record):
                lifted, lowered, case = lifted[1:], "held", f"*{own}"
            lift_cases.append((variant.is_present, f"own.{VARIANT} = {lifted}"))
            lower_cases.append((case, f"lower_{own}(&v, {lowered})"))
        lower = switch(f"held := own.{VARIANT}.(type)", lower_cases)
        return self.field_functions(type_, lifts, lowers, switch("", lift_cases), lower) + functions

    def _variant_functions(self, variant: GoVariant, record: StructRef) -> list[list[str]]:
        lifts, lowers = [], []
        for name, each in self.fields(record.name):
            field, own = Field(each.key, each.type), f"own.{name}"
            place, shared = variant.place(field), own if self.is_shared(each.type) else None
            lower = [f"{place} = {self.lower(each.type, own)}"]
            lifts.append([f"{own} = {self.lift(each.type, place)}"])
            lowers.append(variant.lowering(field, lower, shared))
        return variant.functions(f"_{self.own(record)}", self.own(record), lifts, lowers)

    def _is_one_pointer(self, type_: Type) -> bool:
        """Whether it is a record that is only a pointer or a map, which a union holds by pointer.

        The library reads such a record wrongly by value. By pointer, it writes that pointer into
        memory laid out for the record, which is sound for no other.
        """
        if not isinstance(type_, StructRef) or self.is_union(type_):
            return False
        words = self._words(type_)
        return len(words) == 1 and words[0].startswith(("*", "map["))

    def _words(self, type_: Type) -> list[str]:
        """The Go types that make up an own type, with the structs in it taken apart."""
        if not isinstance(type_, StructRef) or self.is_union(type_):
            return [self.own(type_)]
        # A plain struct that is bound as it is also has the fields of type null.
        is_own = type_.name in self.mapped
        fields = (
            self.file.records[type_.name] if is_own else self.file.schema.structs[type_.name].fields
        )
        words = [word for each in fields for word in self._words(each.type)]
        return [*words, "any"] if type_.name in self.file.variants else words

    def union_declarations(self) -> list[list[str]]:
        """A value of each type that a union holds, by the name to register it under."""
        branches = [each.type for union in self.file.unions.values() for each in union]
        branches += [each for union in self.file.variants.values() for _, each in union.members]
        values = {}
        for each in branches:
            made = f"new({self.own(each)})"
            values[self._branch_name(each)] = made if self._is_one_pointer(each) else f"*{made}"
        lines = [f"{unicode_literal(name)}: {value}," for name, value in values.items()]
        return [["var avroUnionTypes = map[string]any{", *lines, "}"]]

    def _branch_name(self, type_: Type) -> str:
        name = self.file.branch_name(type_)
        if isinstance(type_, ListOf | MapOf):
            return f"{name}:{self._branch_name(type_.element)}"
        if type_ in self.file.fixed:
            return name
        logical = isinstance(type_, Scalar) and logical_type(type_)
        return f"{name}.{logical}" if logical and logical not in _UNKNOWN_TYPES else name

    def union_functions(self, type_: StructRef) -> list[list[str]]:
        plain, label, lifts, cases = self.types.spell(type_), self.labels[type_], [], []
        for branch in self.file.unions[type_.name]:
            place, inner = self.place(type_, branch.source.key), required(branch.source.type)
            lifts += block(f"if {place} != nil", [f"return {self._lift_branch(branch, place)}"])
            pointer = "*" if self._is_one_pointer(branch.type) else ""
            own = f"own.{BOXED}" if branch.boxed else f"{pointer}own"
            lowered = present(inner, self.lower(inner, own))
            cases.append(f"case {pointer}{self.own(branch.type)}: {place} = {lowered}")
        lower = block("switch own := own.(type)", cases)
        return [
            block(f"func lift{label}(v *{plain}) any", [*lifts, "return nil"]),
            block(f"func lower{label}(own any) (v {plain})", [*lower, "return"]),
        ]

    def _lift_branch(self, branch: Branch, place: str) -> str:
        inner = required(branch.source.type)
        lifted = self.lift(inner, held(inner, place))
        if branch.boxed:
            lifted = f"{self.own(branch.type)}{{{lifted}}}"
        return f"worker.Pointer({lifted})" if self._is_one_pointer(branch.type) else lifted
