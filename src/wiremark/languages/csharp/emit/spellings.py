"""How the sample spells its times, in the forms that C# libraries can be given."""

from wiremark.codegen.naming import Scope, pascal
from wiremark.codegen.source_text import unicode_literal
from wiremark.data.model import Schema, Type
from wiremark.data.scalars import TIME_UNITS, Kind, Scalar, Spelling
from wiremark.languages.csharp.emit.scalars import TICK_DIGITS

_UNITS = {**TIME_UNITS, TICK_DIGITS: "ticks"}
_ZONES = {"Z": "utc", "": "zoneless"}


def is_time(type_: Type) -> bool:
    return isinstance(type_, Scalar) and type_.kind is Kind.TIMESTAMP and not type_.held_as_text


def unusual_spelling(type_: Type) -> Spelling | None:
    """A time's, unless .NET's JSON libraries print it so: a T, a Z and no zero ends a fraction."""
    if not (isinstance(type_, Scalar) and is_time(type_) and (spelling := type_.spelling)):
        return None
    is_shortest = spelling.step == 1 or spelling.digits == 0
    return None if is_shortest and (spelling.separator, spelling.zone) == ("T", "Z") else spelling


def spelling_names(schema: Schema) -> dict[Spelling, str]:
    """The struct that stands for each unusual one, as an attribute can name only a type."""
    distinct = dict.fromkeys(filter(None, map(unusual_spelling, schema.types())))
    scope = Scope()
    return {each: scope.claim(_described(each), pascal, "time") for each in distinct}


def _described(spelling: Spelling) -> str:
    words = [
        "spaced" if spelling.separator == " " else "",
        "trimmed" if spelling.step else "",
        _ZONES.get(spelling.zone, "offset"),
        _UNITS.get(spelling.digits, "fraction"),
    ]
    return " ".join([*words, "spelling"])


def spelling_members(spelling: Spelling) -> list[str]:
    """Those of the worker's ITimeSpelling."""
    return [
        f"public static int Digits => {spelling.digits};",
        f"public static int Step => {spelling.step};",
        f"public static byte Separator => {ord(spelling.separator)};",
        f"public static ReadOnlySpan<byte> Zone => {unicode_literal(spelling.zone)}u8;",
    ]


def time_format(schema: Schema) -> str | None:
    """The custom format string of all the schema's times, if one prints their unusual spelling."""
    formats = {_format(unusual_spelling(each)) for each in schema.types() if is_time(each)}
    return formats.pop() if len(formats) == 1 else None


def _format(spelling: Spelling | None) -> str | None:
    if spelling is None or spelling.step > 1:
        return None
    fraction = "F" * TICK_DIGITS if spelling.step else "f" * spelling.digits
    point = "." if fraction else ""
    zone = f"'{spelling.zone}'" if spelling.zone else ""
    return f"yyyy-MM-dd'{spelling.separator}'HH:mm:ss{point}{fraction}{zone}"
