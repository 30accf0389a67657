"""Legal, distinct identifiers for a schema's names, keys and symbols, which are any text."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from wiremark.data.model import ROOT, Schema
from wiremark.data.peek import PEEK_TYPE

Case: TypeAlias = Callable[[list[str]], str]

_WORD = re.compile(r"[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z]+[0-9]*|[0-9]+")
# Type names become file names, which file systems keep short.
_LONGEST_TEXT = 60


def pascal(words: list[str]) -> str:
    return "".join(word.capitalize() for word in words)


def camel(words: list[str]) -> str:
    return words[0] + pascal(words[1:])


def snake(words: list[str]) -> str:
    return "_".join(words)


def upper_snake(words: list[str]) -> str:
    return snake(words).upper()


class Scope:
    """Hands out ASCII identifiers that differ by more than letter case or underscores.

    That is what protobuf asks of field names, and macOS of file names.
    """

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._taken = {_fold(name) for name in reserved}
        self._last_suffix: dict[str, int] = {}

    def claim(self, text: str, case: Case, fallback: str, on_clash: str = "") -> str:
        """A name that is taken gets the word `on_clash`, if there is one, and then a number."""
        unaccented = unicodedata.normalize("NFKD", text[:_LONGEST_TEXT])
        letters = "".join(char for char in unaccented if not unicodedata.combining(char))
        words = [word.lower() for word in _WORD.findall(letters)][:_LONGEST_TEXT]
        if not words or words[0][0].isdigit():
            words.insert(0, fallback)
        if on_clash and _fold(case(words)) in self._taken:
            words.append(on_clash)
        name = stem = case(words)
        while _fold(name) in self._taken:
            self._last_suffix[stem] = self._last_suffix.get(stem, 1) + 1
            name = f"{stem}{self._last_suffix[stem]}"
        self._taken.add(_fold(name))
        return name


def identifier(text: str, case: Case, fallback: str) -> str:
    """For a name that shares its scope with no other."""
    return Scope().claim(text, case, fallback)


def _fold(name: str) -> str:
    return name.replace("_", "").lower()


@dataclass(frozen=True)
class Style:
    """How a language or an IDL spells identifiers, and which it keeps for itself."""

    field_case: Case
    symbol_case: Case
    reserved_types: frozenset[str] = frozenset()
    reserved_fields: frozenset[str] = frozenset()
    # Symbols share the types' scope, so each is prefixed with its enum's name.
    global_symbols: bool = False


class Names:
    """Every identifier of one schema in one style, settled before any code is written."""

    def __init__(self, schema: Schema, style: Style) -> None:
        self.schema = schema
        fixed = root_names(schema)
        self.top_level = Scope([*fixed.values(), *style.reserved_types])
        self.types = {
            name: fixed.get(name) or self.top_level.claim(name, pascal, "type")
            for name in [*schema.structs, *schema.enums]
        }
        self.fields: dict[str, dict[str, str]] = {}
        for name, struct in schema.structs.items():
            scope = Scope(style.reserved_fields)
            self.fields[name] = {
                member.key: scope.claim(member.key, style.field_case, "field")
                for member in struct.fields
            }
        # The one field of the peek root, or none.
        self.peeked: dict[str, str] = {}
        if schema.peek_root:
            self.peeked = {each.key: self.fields[ROOT][each.key] for each in schema.peeked_fields}
            self.fields[schema.peek_root.name] = self.peeked
        self.symbols: dict[str, dict[str, str]] = {}
        for name, enum in schema.enums.items():
            scope = self.top_level if style.global_symbols else Scope()
            prefix = f"{self.types[name]} " if style.global_symbols else ""
            self.symbols[name] = {
                symbol: scope.claim(prefix + (symbol or "empty"), style.symbol_case, "value")
                for symbol in enum.symbols
            }

    def places(self, struct: str, variable: str) -> list[str]:
        """An expression for each field of the struct that a variable holds."""
        return [f"{variable}.{identifier}" for identifier in self.fields[struct].values()]


def root_names(schema: Schema) -> dict[str, str]:
    """The roots' identifiers, which codec files use and so are the same for every worker."""
    first = schema.published.root if schema.published else ROOT
    return dict(zip((root.name for root in schema.roots), (first, PEEK_TYPE), strict=False))


def numbered_types(schema: Schema) -> dict[str, str]:
    """In place of `Names.types`: M1 for a struct and E1 for an enum, which no generator bends."""
    structs = {name: f"M{n}" for n, name in enumerate(schema.structs)}
    return structs | {name: f"E{n}" for n, name in enumerate(schema.enums)} | root_names(schema)
