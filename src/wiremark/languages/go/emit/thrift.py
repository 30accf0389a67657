"""Lift and lower between Go's plain types and the structs that the Thrift compiler writes."""

import re

from wiremark.codegen.idl.thrift import ThriftField, ThriftFile, UnionMember
from wiremark.codegen.scalars import Direction
from wiremark.data.model import EnumRef, Optional, Schema, StructRef
from wiremark.languages.codec import Header
from wiremark.languages.go.emit.mirror import GoMirror, held, present
from wiremark.languages.go.emit.plain import GoTypes, block, is_nilable
from wiremark.languages.go.emit.variants import GoVariant, switch


def sources(schema: Schema, header: Header) -> dict[str, str]:
    file = ThriftFile(schema, numbered=True)
    mapping = _Mapping(GoTypes(schema, header), file)
    return {
        "schema.thrift": file.text({"go": "idl"}),
        "mapping.go": mapping.mapping_file(mapping.box_functions()),
    }


def _public(name: str) -> str:
    """What the compiler calls a type or a field, when it is told to ignore initialisms."""
    name = re.sub(r"(?:^|_)([a-z])", lambda match: match[1].upper(), name)
    name += "_" if name.startswith("New") else ""
    return f"{name}_" if name.endswith(("Args", "Result")) else name


class _Mapping(GoMirror):
    def __init__(self, types: GoTypes, file: ThriftFile) -> None:
        super().__init__(types, "thrift")
        self.file = file

    def own_named(self, type_: StructRef | EnumRef | Optional) -> str:
        return f"{'' if isinstance(type_, EnumRef) else '*'}idl.{_public(self.file.spell(type_))}"

    def own_symbols(self, name: str) -> list[str]:
        return [str(number) for number, _ in enumerate(self.types.schema.enums[name].symbols)]

    def convert_optional(self, direction: Direction, type_: Optional, value: str) -> str:
        # Only an element comes here, and it is in a box.
        return f"{direction}{self.file.spell(type_)}({value})"

    def struct_functions(self, type_: StructRef) -> list[list[str]]:
        struct = self.file.structs[type_]
        steps = [self._steps(each, self.place(type_, each.source.key)) for each in struct.fields]
        lifts, lowers = [a for a, _ in steps], [b for _, b in steps]
        if not (union := struct.variants):
            return self.field_functions(type_, lifts, lowers)
        own, functions, lift_cases, lower_cases = f"own.{_public(union.name)}", [], [], []
        for member in union.members:
            variant, name = GoVariant(self.types, type_.name, member.variant), member.struct.name
            functions += self._variant_functions(variant, member)
            chosen = _public(member.name)
            filled = f"lift{name}(v, new(idl.{_public(name)}))"
            lifted = f"&idl.{_public(union.type_name)}{{{chosen}: {filled}}}"
            lift_cases.append((variant.is_present, f"{own} = {lifted}"))
            lower_cases.append((f"{own}.{chosen} != nil", f"lower{name}(&v, {own}.{chosen})"))
        lower = block(f"if {own} != nil", switch("", lower_cases))
        return self.field_functions(type_, lifts, lowers, switch("", lift_cases), lower) + functions

    def _variant_functions(self, variant: GoVariant, member: UnionMember) -> list[list[str]]:
        lifts, lowers = [], []
        for field in member.struct.fields:
            lift, lower = self._steps(field, variant.place(field.source))
            is_shared = not field.optional and self.is_shared(field.source.type)
            shared = f"own.{_public(field.name)}" if is_shared else None
            lifts.append(lift)
            lowers.append(variant.lowering(field.source, lower, shared))
        name = member.struct.name
        return variant.functions(name, f"idl.{_public(name)}", lifts, lowers)

    def box_functions(self) -> list[list[str]]:
        functions = []
        for type_, box in self.file.structs.items():
            if isinstance(type_, Optional):
                plain, own = self.types.spell(type_), self.own(type_)
                lift, lower = self._steps(box.fields[0], "v")
                lift = [f"own := new({own[1:]})", *lift, "return own"]
                functions += [
                    block(f"func lift{box.name}(v {plain}) {own}", lift),
                    block(f"func lower{box.name}(own {own}) (v {plain})", [*lower, "return"]),
                ]
        return functions

    def _steps(self, field: ThriftField, place: str) -> tuple[list[str], list[str]]:
        """A field's lift and its lower."""
        type_, own = field.source.type, f"own.{_public(field.name)}"
        inner = type_.inner if isinstance(type_, Optional) else None
        if inner is None or is_nilable(inner):
            whole = inner or type_
            return [f"{own} = {self.lift(whole, place)}"], [f"{place} = {self.lower(whole, own)}"]
        is_bytes = self.file.spell(inner) == "binary"
        if self.is_shared(inner) and not is_bytes:
            return [f"{own} = {place}"], [f"{place} = {own}"]
        # An optional struct or byte string is nil when absent; the rest get a pointer.
        pointed = not isinstance(inner, StructRef) and not is_bytes
        lifted = self.lift(inner, held(inner, place))
        lift = [f"{own} = worker.Pointer({lifted})" if pointed else f"{own} = {lifted}"]
        if is_bytes:
            lift += block(f"if {own} == nil", [f"{own} = []byte{{}}"])
        lower = [f"{place} = {present(inner, self.lower(inner, ('*' if pointed else '') + own))}"]
        return block(f"if {place} != nil", lift), block(f"if {own} != nil", lower)
