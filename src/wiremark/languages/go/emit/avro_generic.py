"""Avro's unions for a library that knows no Go type for a branch.

Such a library writes the first branch that a value fits, and reads any branch into any target that
fits it. So variants are one struct with a pointer for each of their fields. A mixed value has no
such struct: it is read as generic maps and slices, in a map whose one key names the branch.
"""

from wiremark.codegen.idl.avro import AvroFile, Branch
from wiremark.codegen.idl.scalars import AVRO_FIXED, IDL_SCALARS
from wiremark.codegen.source_text import unicode_literal
from wiremark.data.model import (
    WRAPPED_KEY,
    EnumRef,
    Field,
    ListOf,
    MapOf,
    Optional,
    Scalar,
    StructRef,
    Type,
    required,
)
from wiremark.data.scalars import Kind
from wiremark.languages.go.emit.avro_mapping import VARIANT, AvroMapping
from wiremark.languages.go.emit.avro_scalars import avro_scalars, own_name
from wiremark.languages.go.emit.mirror import held, present
from wiremark.languages.go.emit.plain import GoTypes, block, is_nilable
from wiremark.languages.go.emit.variants import GoVariant, switch

_BOUND_TIMES = {"date"} | {
    f"{local}timestamp-{unit}" for local in ("", "local-") for unit in ("millis", "micros", "nanos")
}
# The Go types that name their branch by themselves.
_PRIMITIVES = ("bool", "int32", "int64", "float32", "float64", "string")


class GenericUnions(AvroMapping):
    nilable = (ListOf, MapOf)

    def __init__(self, types: GoTypes, file: AvroFile) -> None:
        super().__init__(types, file, avro_scalars(file, _BOUND_TIMES))
        self.mapped -= {ref.name for union in file.variants.values() for _, ref in union.members}
        # Each type that a mixed value can hold at any depth, with the number of its function.
        self._generic: dict[Type, int] = {}

    def variant_type(self, struct: str) -> str:
        return f"*{own_name(self.file.type_names[struct])}Variants"

    def _variant_fields(self, struct: str) -> list[tuple[str, Field]]:
        names, own = self.types.names.fields[struct], self.file.schema.structs[struct]
        keys = {key for variant in own.variants for key in variant.keys}
        return [(names[each.key], each) for each in own.fields if each.key in keys]

    def union_declarations(self) -> list[list[str]]:
        blocks = []
        for struct in self.file.variants:
            lines, written = [], self.types.written_keys(struct)
            for name, each in self._variant_fields(struct):
                # A nil slice or map would fit a branch that needs one, and a nil pointer does not.
                pointer = "*" if is_nilable(required(each.type)) else ""
                lines.append(f'{name} {pointer}{self.own(each.type)} `avro:"{written[each.key]}"`')
            blocks.append(block(f"type {self.variant_type(struct)[1:]} struct", lines))
        for branches in self.file.unions.values():
            for branch in branches:
                self._from_generic(required(branch.source.type), "")
        done = 0
        # Writing one function can ask for more.
        while pending := list(self._generic)[done:]:
            done += len(pending)
            blocks += [self._generic_function(each) for each in pending]
        return blocks

    def struct_functions(self, type_: StructRef) -> list[list[str]]:
        lifts, lowers = self.common_steps(type_)
        if not (union := self.file.variants.get(type_.name)):
            return self.field_functions(type_, lifts, lowers)
        lift = [f"own.{VARIANT} = new({self.variant_type(type_.name)[1:]})"]
        lower = []
        for name, field in self._variant_fields(type_.name):
            plain, own = f"v.{name}", f"own.{VARIANT}.{name}"
            if is_nilable(inner := required(field.type)):
                lifted = f"worker.Pointer({self.lift(inner, plain)})"
                lift += block(f"if {plain} != nil", [f"{own} = {lifted}"])
                lower += block(f"if {own} != nil", [f"{plain} = {self.lower(inner, f'(*{own})')}"])
            else:
                lift.append(f"{own} = {self.lift(field.type, plain)}")
                lower.append(f"{plain} = {self.lower(field.type, own)}")
        marked = (GoVariant(self.types, type_.name, each).is_present for each, _ in union.members)
        lift = block(f"if {' || '.join(marked)}", lift)
        lower = block(f"if own.{VARIANT} != nil", lower)
        return self.field_functions(type_, lifts, lowers, lift, lower)

    def union_functions(self, type_: StructRef) -> list[list[str]]:
        plain, label, lifts, cases = self.types.spell(type_), self.labels[type_], [], []
        for branch in self.file.unions[type_.name]:
            place, inner = self.place(type_, branch.source.key), required(branch.source.type)
            lifts += block(f"if {place} != nil", [f"return {self._lift_branch(branch, place)}"])
            value = f'held.(map[string]any)["{WRAPPED_KEY}"]' if branch.boxed else "held"
            lowered = present(inner, self._from_generic(inner, value))
            cases.append((self._branch_name(branch.type), f"{place} = {lowered}"))
        lower = switch("name, held := worker.Branch(own); name", cases)
        return [
            block(f"func lift{label}(v *{plain}) any", [*lifts, "return nil"]),
            block(f"func lower{label}(own any) (v {plain})", [*lower, "return"]),
        ]

    def _branch_name(self, type_: Type) -> str:
        return unicode_literal(self.file.branch_name(type_))

    def _lift_branch(self, branch: Branch, place: str) -> str:
        inner, own = required(branch.source.type), self.own(branch.type)
        lifted = self.lift(inner, held(inner, place))
        if own in _PRIMITIVES:
            return lifted
        if branch.boxed:
            lifted = f"{own}{{{lifted}}}"
        # The library's fast path needs a struct's address.
        if isinstance(branch.type, StructRef):
            lifted = f"worker.Pointer({lifted})"
        return f"map[string]any{{{self._branch_name(branch.type)}: {lifted}}}"

    def _generic_name(self, type_: Type) -> str:
        number = self._generic.setdefault(type_, len(self._generic))
        return f"fromGeneric{self.types.label(type_, number)}"

    def _from_generic(self, type_: Type, value: str) -> str:
        """The plain value of what the library has read into an `any`."""
        return f"{self._generic_name(type_)}({value})"

    def _generic_function(self, type_: Type) -> list[str]:
        head = f"func {self._generic_name(type_)}(own any) (v {self.types.spell(type_)})"
        return block(head, self._generic_body(type_))

    def _generic_body(self, type_: Type) -> list[str]:
        match type_:
            case Scalar():
                return [f"return {self._generic_scalar(type_)}"]
            case EnumRef():
                return [f"return {self.lower(type_, f'{self.own(type_)}(own.(string))')}"]
            case ListOf(element):
                return [f"return worker.Each(own.([]any), {self._generic_name(element)})"]
            case MapOf(element):
                each = self._generic_name(element)
                return [f"return worker.EachValue(own.(map[string]any), {each})"]
            case Optional(inner):
                # The null of an optional mixed value is one more branch of the same union.
                unwrap = [] if self.is_union(inner) else ["_, own = worker.Branch(own)"]
                value = present(inner, self._from_generic(inner, "own"))
                return [*block("if own != nil", [*unwrap, f"v = {value}"]), "return"]
            case StructRef() if self.is_union(type_):
                return [f"return {self.lower(type_, 'own')}"]
            case StructRef(name):
                return [*self._generic_fields(name), "return"]

    def _generic_scalar(self, scalar: Scalar) -> str:
        own, avro = self.own(scalar), IDL_SCALARS[scalar].avro
        if avro == "string" and own != "string":
            return f"worker.ParseText[{own}](own.(string))"
        if avro == AVRO_FIXED:
            generic = "[16]byte" if scalar.kind is Kind.UUID else "[]byte"
            return self.lower(scalar, f"(*worker.Pointer({own}(own.({generic}))))")
        return self.lower(scalar, f"own.({own})")

    def _generic_fields(self, struct: str) -> list[str]:
        def field(name: str) -> str:
            return f"own.(map[string]any)[{unicode_literal(name)}]"

        lines = [
            f"v.{name} = {self._from_generic(each.type, field(each.name))}"
            for name, each in self.fields(struct)
        ]
        if not (union := self.file.variants.get(struct)):
            return lines
        cases = []
        for member, record in union.members:
            variant = GoVariant(self.types, struct, member)
            cases.append(f"case {self._branch_name(record)}:")
            for each in self.file.records[record.name]:
                plain, value = Field(each.key, each.type), field(each.name)
                fill = f"{variant.place(plain)} = {self._from_generic(each.type, value)}"
                cases += variant.lowering(plain, [fill])
        return [
            *lines,
            *block(f"switch name, own := worker.Branch({field(union.name)}); name", cases),
        ]
