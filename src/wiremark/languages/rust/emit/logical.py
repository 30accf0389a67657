"""A schema's uuids, dates, decimals and spelled timestamps, as the types of worker/logical."""

import re

from wiremark.codegen.naming import Scope, pascal
from wiremark.data.model import Role, Scalar, Schema, StructRef, leaf
from wiremark.data.scalars import TIME_UNITS, Kind, Spelling
from wiremark.languages.codec import Header
from wiremark.languages.fit import writes_bare
from wiremark.languages.rust.emit.scalars import SCALARS
from wiremark.languages.rust.emit.syntax import block, literal

_WORD = re.compile(r"[A-Z]\w*")
_IMPORTS = {
    "DateTime<Utc>": "use chrono::{DateTime, Utc};",
    "NaiveDate": "use chrono::NaiveDate;",
    "NaiveDateTime": "use chrono::NaiveDateTime;",
    "Decimal": "use rust_decimal::Decimal;",
    "Uuid": "use uuid::Uuid;",
}


def usual_type(scalar: Scalar) -> str:
    """The type whose own serde support reads the sample's text."""
    if scalar.spelling and not scalar.spelling.zone:
        return "NaiveDateTime" if scalar.spelling.separator == "T" else "String"
    return SCALARS.plain(scalar)


def kinds_inside(schema: Schema, structs: list[str]) -> set[Kind]:
    """The logical kinds that these structs hold at any depth."""
    reached, kinds = list(structs), set()
    for name in reached:
        for held in (leaf(member.type) for member in schema.structs[name].fields):
            if isinstance(held, StructRef) and held.name not in reached:
                reached.append(held.name)
            elif isinstance(held, Scalar) and held.spelling:
                kinds.add(held.kind)
    return kinds


class LogicalTypes:
    def __init__(self, schema: Schema, scope: Scope) -> None:
        self._schema = schema
        scalars = (each for each in schema.types() if isinstance(each, Scalar))
        self.used = [each for each in scalars if each.spelling and not each.held_as_text]
        times = [each for each in self.used if each.kind is Kind.TIMESTAMP]
        # Each is named after the first field that has it.
        self._formats: dict[Scalar, str] = {}
        for member in (each for struct in schema.structs.values() for each in struct.fields):
            held = leaf(member.type)
            if isinstance(held, Scalar) and held in times and held not in self._formats:
                self._formats[held] = scope.claim(f"format of {member.key}", pascal, "type")

    def imports(self) -> list[str]:
        """Of the usual types, for source that has no wrappers."""
        types = set(map(usual_type, self.used))
        return [line for name, line in _IMPORTS.items() if name in types]

    def wrapper_imports(self) -> list[str]:
        """Whatever imports the plain types gets these too."""
        names = {name for each in self.used for name in _WORD.findall(self.wrapper(each))}
        names = names.difference(self._formats.values()).union(["TimeFormat"] * bool(self._formats))
        return [f"pub use crate::logical::{{{', '.join(sorted(names))}}};"] if names else []

    def wrapper(self, scalar: Scalar) -> str:
        match scalar.kind:
            case Kind.TIMESTAMP:
                kind = f"Time<{self._formats[scalar]}>"
            case Kind.DECIMAL:
                scale = f"Fixed<{scalar.scale}>" if scalar.base == Scalar.I64 else "Varying"
                kind = f"Decimal<{scale}, {str(scalar.is_number).lower()}>"
            case _:
                kind = scalar.kind.capitalize()
        return f"Logical<{kind}>"

    def time_formats(self) -> list[list[str]]:
        return [_time_format(name, each) for each, name in self._formats.items()]

    def features(self, header: Header) -> list[str]:
        """The `cfg` features that tell a codec what the schema has."""
        bare = [
            name
            for name, struct in self._schema.structs.items()
            if struct.role is Role.MIXED and writes_bare(header, self._schema, struct)
        ]
        buffered = sorted(f"{kind}_in_mixed" for kind in kinds_inside(self._schema, bare))
        return ["logical", *buffered] if self.used else []


def _time_format(name: str, scalar: Scalar) -> list[str]:
    spelling = scalar.spelling or Spelling()
    constants = [
        f"const SCALE: u32 = {scalar.scale};",
        f"const DIGITS: usize = {spelling.digits};",
        f"const STEP: usize = {spelling.step};",
        f"const SEPARATOR: &str = {literal(spelling.separator)};",
        f"const ZONE: &str = {literal(spelling.zone)};",
    ]
    summary = f"/// Timestamps in whole {TIME_UNITS[scalar.scale or 0]}, and how they are spelled."
    return [summary, f"pub enum {name} {{}}", "", *block(f"impl TimeFormat for {name}", constants)]
