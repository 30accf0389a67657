"""The types of single values."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, Generic, TypeVar

Row = TypeVar("Row")

# The digits of a decimal that always fit in an i64, and in the 96 bits of .NET's and Rust's types.
I64_DIGITS, DECIMAL96_DIGITS = 18, 28
# By a timestamp's scale.
TIME_UNITS = {0: "seconds", 3: "milliseconds", 6: "microseconds", 9: "nanoseconds"}


class Kind(StrEnum):
    BOOL = "bool"
    I32 = "i32"
    I64 = "i64"
    U64 = "u64"
    F32 = "f32"
    F64 = "f64"
    STRING = "string"
    BYTES = "bytes"
    TIMESTAMP = "timestamp"
    UUID = "uuid"
    DATE = "date"
    DECIMAL = "decimal"


@dataclass(frozen=True)
class Spelling:
    """How a sample writes the values of a logical type."""

    # A timestamp's fraction has this many digits. With a `step`, zeros at its end are dropped in
    # groups of that many: 1 is Go's way, 3 Java's and protobuf's, and 6 Python's.
    digits: int = 0
    step: int = 0
    separator: str = "T"
    zone: str = "Z"
    # A JSON number: a decimal's own digits, or else the value of the base type.
    is_number: bool = False
    # Whether every value prints back as the sample's text. Only a given schema types the others.
    is_regular: bool = True


@dataclass(frozen=True)
class Scalar:
    """A primitive, or a logical type, which gives a meaning to the values of a base type."""

    kind: Kind
    # The digits after the point. A timestamp has 0, 3, 6 or 9. None for a decimal if they vary.
    scale: int | None = None
    # The most digits of a decimal, on both sides of the point together.
    precision: int | None = None
    # Set for each logical type but TIMESTAMP, which has no text behind it.
    spelling: Spelling | None = None
    # The user's Avro schema puts this uuid on a string.
    is_avro_string: bool = False
    # It makes these bytes, or this decimal, a fixed of so many bytes.
    avro_size: int | None = None
    # In a published schema: the full name of that fixed.
    avro_name: str | None = None
    # A worker holds the text, as it does in a language whose plain values come from a JSON parser.
    held_as_text: bool = False

    BOOL: ClassVar[Scalar]
    I32: ClassVar[Scalar]
    I64: ClassVar[Scalar]
    U64: ClassVar[Scalar]
    F32: ClassVar[Scalar]
    F64: ClassVar[Scalar]
    STRING: ClassVar[Scalar]
    BYTES: ClassVar[Scalar]
    # Microseconds, held as the language's own type in Python and Node too.
    TIMESTAMP: ClassVar[Scalar]
    UUID: ClassVar[Scalar]
    DATE: ClassVar[Scalar]

    def __str__(self) -> str:
        return self.kind.value

    @property
    def base(self) -> Scalar:
        """What a format with no such type writes. A primitive is its own base."""
        match self.kind:
            case Kind.TIMESTAMP:
                return Scalar.I64
            case Kind.UUID:
                return Scalar.BYTES
            case Kind.DATE:
                return Scalar.I32
            case Kind.DECIMAL:
                is_short = self.precision is not None and self.precision <= I64_DIGITS
                return Scalar.I64 if is_short and self.scale is not None else Scalar.STRING
            case _:
                return Scalar(self.kind)

    @property
    def stored(self) -> Scalar:
        """The primitive that the floor encoding writes."""
        return Scalar.STRING if self.held_as_text else self.base

    @property
    def is_number(self) -> bool:
        """Whether it is a logical type that the sample writes as a JSON number."""
        return self.spelling is not None and self.spelling.is_number

    @property
    def is_count(self) -> bool:
        """A timestamp or date that the sample has as the integer of its base type."""
        return self.is_number and self.kind is not Kind.DECIMAL

    @property
    def is_irregular(self) -> bool:
        return self.spelling is not None and not self.spelling.is_regular


def timestamp(scale: int, spelling: Spelling | None = None) -> Scalar:
    return Scalar(Kind.TIMESTAMP, scale, spelling=spelling or Spelling(digits=scale))


def decimal(precision: int | None, scale: int | None = None, *, is_number: bool = False) -> Scalar:
    return Scalar(Kind.DECIMAL, scale, precision, Spelling(is_number=is_number))


Scalar.BOOL = Scalar(Kind.BOOL)
Scalar.I32 = Scalar(Kind.I32)
Scalar.I64 = Scalar(Kind.I64)
Scalar.U64 = Scalar(Kind.U64)
Scalar.F32 = Scalar(Kind.F32)
Scalar.F64 = Scalar(Kind.F64)
Scalar.STRING = Scalar(Kind.STRING)
Scalar.BYTES = Scalar(Kind.BYTES)
Scalar.TIMESTAMP = Scalar(Kind.TIMESTAMP, scale=6)
Scalar.UUID = Scalar(Kind.UUID, spelling=Spelling())
Scalar.DATE = Scalar(Kind.DATE, spelling=Spelling())


class ScalarTable(Generic[Row]):
    """A row for every kind, which a test checks. A logical type without one gets its base's.

    A row that depends on the scale or the spelling is given as a function of the scalar.
    """

    def __init__(self, **rows: Row | Callable[[Scalar], Row]) -> None:
        self.rows = {Kind(name): row for name, row in rows.items()}

    def __getitem__(self, scalar: Scalar) -> Row:
        row = self.rows[scalar.kind if scalar.kind in self.rows else scalar.base.kind]
        return row(scalar) if callable(row) else row
