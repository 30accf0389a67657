"""C#'s plain types: sealed classes with auto-properties."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from string import Template

from wiremark.codegen.naming import Names, Scope, Style, pascal
from wiremark.codegen.source_text import indent, join_blocks, text, unicode_literal
from wiremark.data.model import (
    EnumRef,
    Field,
    ListOf,
    MapOf,
    Optional,
    Role,
    Scalar,
    Schema,
    Type,
    required,
)
from wiremark.data.numbering import numbered_fields
from wiremark.data.type_syntax import TypeSyntax
from wiremark.languages.codec import Header
from wiremark.languages.csharp.emit.annotations import Annotations
from wiremark.languages.csharp.emit.scalars import SCALARS, SYSTEM_TYPES
from wiremark.languages.csharp.emit.spellings import spelling_names
from wiremark.languages.fit import wire_keys

# The namespace of the plain types within that of a scaffold.
MODEL = "Model"
# Every keyword is in lower case, so no identifier can be one.
_OWN_NAMES = "Dictionary IMixed JsonKind List System"
_INHERITED = "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString"
# What the members of emit/contracts.py name. A property would hide the first of these too.
_CONTRACT_NAMES = ("BaseValues", "CheckVariant", "DataFormat", "NanosecondText", "ProtoTimes")
_CONTRACT_ATTRIBUTES = ("ProtoContract", "ProtoMember", "ProtoMap", "ProtoBeforeSerialization")


def block(head: str, body: list[str]) -> list[str]:
    return [head, "{", *indent(body, "    "), "}"]


def is_value_type(type_: Type) -> bool:
    return SCALARS[type_].is_value_type if isinstance(type_, Scalar) else isinstance(type_, EnumRef)


class CSharpTypes:
    """With `annotations`, they bear those of several libraries, of which the codec's is first."""

    def __init__(
        self, schema: Schema, header: Header, annotations: Sequence[Annotations] = ()
    ) -> None:
        self.schema = schema
        self.header = header
        self.annotations = annotations or [Annotations.of(header)]
        self.settings = self.annotations[0].settings
        self.namespace = MODEL if schema.published else "Plain"
        self.spellings = spelling_names(schema)
        self.style = self._style()
        self.names = Names(schema, self.style)
        for name, identifiers in self.names.fields.items():
            scope = Scope([*identifiers.values(), self.names.types[name]])
            for key, identifier in identifiers.items():
                # No member may have its class's name, and to several libraries XSpecified says
                # whether to write X.
                if identifier == self.names.types[name] or identifier.endswith("Specified"):
                    identifiers[key] = scope.claim(f"{identifier} value", pascal, "field")
        containers = ("{}?", "List<{}>", Template(self.settings.map).safe_substitute(element="{}"))
        self.spell = TypeSyntax(SCALARS.plain, self.names.types.__getitem__, *containers).spell
        # Gives a type as the runtime has it, for code in another namespace.
        self.spell_outside: Callable[[Type], str] = TypeSyntax(
            SCALARS.plain,
            lambda name: f"{self.namespace}.{self.names.types[name]}",
            *containers,
            self._unmarked,
        ).spell
        # Gives words from which to name what belongs to a type.
        self.describe = TypeSyntax(
            lambda scalar: SCALARS[scalar].runtime_name,
            self.names.types.__getitem__,
            *("optional {}", "{} list", "{} map"),
        ).spell

    def _style(self) -> Style:
        types = [name for each in self.annotations for name in each.mentioned]
        types += [*_OWN_NAMES.split(), *SYSTEM_TYPES, *self.spellings.values()]
        fields = [name for each in self.annotations for name in each.hidden_by_properties]
        if self.settings.proto_members:
            types += [*_CONTRACT_NAMES, *_CONTRACT_ATTRIBUTES]
            fields += _CONTRACT_NAMES
        return Style(
            pascal,
            pascal,
            reserved_types=frozenset([*types, *(f"{name}Attribute" for name in types)]),
            reserved_fields=frozenset([*_INHERITED.split(), *fields]),
        )

    def _unmarked(self, type_: Type) -> str | None:
        is_reference = isinstance(type_, Optional) and not is_value_type(type_.inner)
        return self.spell_outside(required(type_)) if is_reference else None

    @cached_property
    def _measured_names(self) -> dict[str, str]:
        return CSharpTypes(replace(self.schema, published=None), self.header).names.types

    def _type_values(self, name: str) -> dict[str, str]:
        measured = unicode_literal(self._measured_names[name])
        return {"type": self.names.types[name], "measured_name": measured}

    def file(self) -> str:
        usings = ["System", "System.Collections.Generic", *self.settings.usings]
        return text(
            [
                ["#nullable enable annotations"],
                [f"using {name};" for name in usings],
                [f"namespace {self.namespace};"],
                *self.declarations(),
            ]
        )

    def declarations(self) -> list[list[str]]:
        return [*map(self._class, self.schema.structs), *map(self._enum, self.schema.enums)]

    def _class(self, name: str) -> list[str]:
        struct = self.schema.structs[name]
        keys = [wire_keys(each.header, self.names, name) for each in self.annotations]
        members = [
            self._property(name, each, [it[each.key] for it in keys], layout.number, position)
            for position, (each, layout) in enumerate(numbered_fields(struct), 1)
        ]
        sealed = "" if self.settings.virtual else "sealed "
        partial = "partial " if self.settings.partial or self.settings.proto_members else ""
        head = f"public {sealed}{partial}class {self.names.types[name]}"
        if any(each.converts_mixed(self.schema, struct) for each in self.annotations):
            head += " : IMixed"
            members += self._mixed_methods(name)
        above = [
            line
            for each in self.annotations
            for line in each.on_class(self.schema, struct, self._type_values(name))
        ]
        if struct.role is Role.MIXED:
            above.insert(0, "/// <summary>Exactly one of its properties is set.</summary>")
        return above + block(head, join_blocks(members))

    def _property(
        self, struct: str, member: Field, keys: list[str], number: int, position: int
    ) -> list[str]:
        identifier, spelled = self.names.fields[struct][member.key], self.spell(member.type)
        values = {"name": identifier, "type": spelled, "number": number}
        values |= {"position": position, "index": position - 1}
        above = [
            line
            for each, key in zip(self.annotations, keys, strict=True)
            for line in each.on_property(
                member, self.spellings, values | {"key": unicode_literal(key)}
            )
        ]
        modifiers = "public virtual" if self.settings.virtual else "public"
        line = f"{modifiers} {spelled} {identifier} {{ get; set; }}{self._initializer(member)}"
        evident = above or identifier == member.key[:1].upper() + member.key[1:]
        return [*above, line if evident else f"{line} // {unicode_literal(member.key)}"]

    def _initializer(self, member: Field) -> str:
        """For a default that the user's JSON leaves out. A worker is given every value."""
        if not (self.schema.published and member.omits_default):
            return ""
        if isinstance(member.type, ListOf | MapOf):
            return " = new();"
        return {"string": ' = "";', "byte[]": " = [];"}.get(self.spell(member.type), "")

    def _mixed_methods(self, name: str) -> list[list[str]]:
        held, empty, types, cases = [], [], [], []
        for member in self.schema.structs[name].fields:
            place = f"this.{self.names.fields[name][member.key]}"
            kind = f"JsonKind.{str(self.schema.json_kind(member.type)).title()}"
            spelled = self.spell(required(member.type))
            found = f"return ({kind}, {place});"
            if self.settings.fills_collections and isinstance(
                required(member.type), ListOf | MapOf
            ):
                held.append(f"if ({place} is {{ Count: > 0 }}) {found}")
                empty.append(f"if ({place} != null) {found}")
            else:
                held.append(f"if ({place} != null) {found}")
            types.append(f"if (kind == {kind}) return typeof({spelled});")
            cases.append(f"if (kind == {kind}) {place} = ({spelled})held;")
        return [
            block("(JsonKind, object) IMixed.Held()", [*held, *empty, "return default;"]),
            block("void IMixed.Hold(JsonKind kind, object held)", cases),
            block("static System.Type IMixed.TypeOf(JsonKind kind)", [*types, "return null;"]),
        ]

    def _enum(self, name: str) -> list[str]:
        symbols, unknown = self.names.symbols[name], self.schema.enums[name].unknown
        on_symbols = [each.on_symbols(symbols) for each in self.annotations]
        members = {
            symbol: [*(line for each in on_symbols for line in each[symbol]), f"{own},"]
            for symbol, own in symbols.items()
        }
        fallback = None
        if unknown is not None:
            members[unknown].insert(0, "/// <summary>Stands for any other value.</summary>")
            fallback = symbols[unknown]
        values = self._type_values(name)
        above = [line for each in self.annotations for line in each.on_enum(values, fallback)]
        return above + block(f"public enum {self.names.types[name]}", join_blocks(members.values()))
