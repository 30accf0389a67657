"""Thin named types over the usual ones. Most Go libraries learn a spelling only from methods."""

from collections.abc import Mapping
from string import Template
from typing import NamedTuple

from wiremark.codegen.naming import Scope, pascal
from wiremark.codegen.source_text import unicode_literal
from wiremark.data.model import Schema
from wiremark.data.scalars import Kind, Scalar, Spelling
from wiremark.languages.go.emit.scalars import SCALARS

_TEXT_METHODS = Template("""\
func (v $type) AppendText(b []byte) ([]byte, error) {
	return $appended, nil
}

func (v $type) MarshalText() ([]byte, error) {
	return v.AppendText(make([]byte, 0, $room))
}

func (v *$type) UnmarshalText(text []byte) error {
	parsed, err := $parsed
	*v = $type(parsed)
	return err
}""")
_NUMBER_METHODS = """\
func (v $type) MarshalJSON() ([]byte, error) { return v.MarshalText() }
func (v *$type) UnmarshalJSON(b []byte) error { return (*decimal.Decimal)(v).UnmarshalJSON(b) }"""
_NAMES = {Kind.UUID: "UUID", Kind.DATE: "Date", Kind.DECIMAL: "Decimal"}
_UNITS = {0: "seconds", 3: "millis", 6: "micros", 9: "nanos"}


class NamedType(NamedTuple):
    name: str
    source: str


def named_types(
    schema: Schema, methods: Mapping[Kind, str | None], *, is_json: bool
) -> dict[Scalar, NamedType]:
    """For each scalar that a codec gives `methods`, or that JSON would otherwise misspell."""
    found: dict[Scalar, NamedType] = {}
    times = Scope()
    for scalar in schema.types():
        if not isinstance(scalar, Scalar) or not scalar.spelling:
            continue
        given = methods.get(scalar.kind)
        if given is None and not (is_json and _is_misspelled(scalar)):
            continue
        is_number = is_json and scalar.is_number
        name = "DecimalNumber" if is_number else _NAMES.get(scalar.kind)
        if not name and schema.published:
            name = times.claim(f"time {_UNITS[scalar.scale or 0]}", pascal, "time")
        name = name or f"Time{len(found)}"
        parts = [
            # First, as it may begin with imports.
            given and f"//line {scalar}_methods:1\n{given}",
            f"// $type gives a {SCALARS.plain(scalar)} the form that records have for it.\n"
            f"type $type {SCALARS.plain(scalar)}",
            _text_methods(scalar),
            _NUMBER_METHODS if is_number else None,
        ]
        source = Template("\n\n".join(filter(None, parts))).safe_substitute(type=name)
        found[scalar] = NamedType(name, source)
    return found


def time_layout(spelling: Spelling) -> str:
    """The arguments by which `AppendTime` writes it."""
    zone = unicode_literal(spelling.zone)
    return f"'{spelling.separator}', {spelling.digits}, {spelling.step}, {zone}"


def _is_misspelled(scalar: Scalar) -> bool:
    """Whether the usual type's own JSON is other than the sample's."""
    if scalar.kind is Kind.TIMESTAMP and (spelling := scalar.spelling):
        drops_zeros = spelling.step == 1 or scalar.scale == spelling.digits == 0
        return not (drops_zeros and (spelling.separator, spelling.zone) == ("T", "Z"))
    return scalar.kind is Kind.DATE or scalar.is_number


def _text_methods(scalar: Scalar) -> str | None:
    match scalar.kind, scalar.spelling:
        case Kind.TIMESTAMP, Spelling(zone=zone) as spelling:
            appended = f"worker.AppendTime(b, time.Time(v), {time_layout(spelling)})"
            parsed, room = "worker.ParseTime(text)", len("2006-01-02T15:04:05.") + 9 + len(zone)
        case Kind.DATE, _:
            appended = "worker.AppendDate(b, time.Time(v))"
            parsed, room = "worker.ParseDate(text)", len("2006-01-02")
        case Kind.DECIMAL, _:
            appended = "append(b, decimals.Text(decimal.Decimal(v))...)"
            parsed, room = "decimal.NewFromString(string(text))", 0
        case _:
            return None
    return _TEXT_METHODS.safe_substitute(appended=appended, parsed=parsed, room=room)
