"""The attributes that one library needs on the plain types."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from string import Template
from typing import Self

import msgspec
import regex

from wiremark.codegen.source_text import unicode_literal
from wiremark.data.model import Field, ListOf, MapOf, Role, Scalar, Schema, Struct, leaf, required
from wiremark.data.scalars import Kind, Spelling
from wiremark.languages.codec import Header
from wiremark.languages.csharp.emit.spellings import is_time, unusual_spelling
from wiremark.languages.fit import writes_bare
from wiremark.languages.language import type_settings

# A name that an attribute mentions, unless it is that of an argument.
_MENTIONED = re.compile(r"(?<![.$])\b[A-Z]\w*\b(?! =)")
_LITERAL = re.compile(r'"[^"]*"')


class TypeSettings(msgspec.Struct, forbid_unknown_fields=True):
    """A C# codec's `[types]`; docs/languages/csharp.md says what each is for."""

    usings: tuple[str, ...] = ()
    struct: str = ""
    mixed: str = ""
    field: str = ""
    omitted_field: str | None = None
    collection_field: str | None = None
    time_field: str | None = None
    time: str = ""
    time_collection: str = ""
    quoted_decimal: str = ""
    quoted_decimal_collection: str = ""
    enum: str = ""
    open_enum: str | None = None
    symbol: str = ""
    symbol_pattern: str = "(?s).*"
    map: str = "Dictionary<string, $element>"
    registered: str = ""
    partial: bool = False
    virtual: bool = False
    proto_members: bool = False
    fills_collections: bool = False


def attributes(form: str, **values: object) -> list[str]:
    # Split first, so that nothing in a key can end a line.
    return [Template(line).safe_substitute(values) for line in form.splitlines()]


@dataclass(frozen=True)
class Annotations:
    header: Header
    settings: TypeSettings
    # For a wrapper class of ours that `settings.mixed` does not cover.
    wrapper: str = ""

    @classmethod
    def of(cls, header: Header) -> Self:
        return cls(header, type_settings(header, TypeSettings))

    @property
    def forms(self) -> dict[str, str]:
        """The settings that are C#."""
        table = msgspec.structs.asdict(self.settings)
        del table["symbol_pattern"]
        return {name: form for name, form in table.items() if isinstance(form, str)}

    @property
    def _code(self) -> str:
        return _LITERAL.sub("", " ".join([*self.forms.values(), self.wrapper]))

    @property
    def mentioned(self) -> list[str]:
        return _MENTIONED.findall(self._code)

    @property
    def hidden_by_properties(self) -> list[str]:
        """In an attribute's argument, a property would hide the enum of its name."""
        return re.findall(r"(?:= |\()([A-Z]\w*)\.", self._code)

    def converts_mixed(self, schema: Schema, struct: Struct) -> bool:
        return struct.role is Role.MIXED and writes_bare(self.header, schema, struct)

    def on_class(self, schema: Schema, struct: Struct, values: Mapping[str, str]) -> list[str]:
        more = "" if struct.role is Role.RECORD else self.wrapper
        if self.converts_mixed(schema, struct):
            more = self.settings.mixed
        return attributes(self.settings.struct, **values) + attributes(more, **values)

    def on_property(
        self, member: Field, spellings: Mapping[Spelling, str], values: Mapping[str, object]
    ) -> list[str]:
        settings, held = self.settings, leaf(member.type)
        form = settings.field
        if member.omitted_when_absent:
            form = settings.omitted_field or form
        if isinstance(required(member.type), ListOf | MapOf):
            form = settings.collection_field or form
        if is_time(required(member.type)):
            form = settings.time_field or form
        lines, is_single = attributes(form, **values), required(member.type) == held
        # These are for values that a library would not by itself write as the sample does.
        if spelling := unusual_spelling(held):
            form = settings.time if is_single else settings.time_collection
            lines += attributes(form, spelling=spellings[spelling])
        elif isinstance(held, Scalar) and held.kind is Kind.DECIMAL and not held.is_number:
            form = settings.quoted_decimal if is_single else settings.quoted_decimal_collection
            lines += attributes(form)
        return lines

    def on_enum(self, values: Mapping[str, str], unknown: str | None) -> list[str]:
        """`unknown` is the identifier of the member that stands for any other value."""
        form = self.settings.open_enum if unknown else None
        return attributes(form or self.settings.enum, **values, unknown=unknown)

    def on_symbols(self, identifiers: Mapping[str, str]) -> dict[str, list[str]]:
        kept = all(regex.fullmatch(self.settings.symbol_pattern, each) for each in identifiers)
        return {
            symbol: attributes(self.settings.symbol, key=unicode_literal(symbol if kept else own))
            for symbol, own in identifiers.items()
        }
