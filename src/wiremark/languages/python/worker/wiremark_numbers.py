"""Decimals that JSON has as numbers."""

import sys
from decimal import Decimal

Number = int | float | Decimal

_INTEGERS = range(-(2**63), 2**64)
# A float keeps any number of so few characters, unless it has an exponent.
_ALWAYS_KEPT = sys.float_info.dig


def plain_number(digits: str) -> Number:
    """An int or a float where that prints as the same value, and else a Decimal."""
    if "." not in digits and digits != "-0":
        return whole if (whole := int(digits)) in _INTEGERS else Decimal(digits)
    number = float(digits)
    if len(digits) <= _ALWAYS_KEPT:
        return number
    return number if (exact := Decimal(digits)) == Decimal(repr(number)) else exact


def parsed_fraction(text: str) -> float | Decimal:
    """For a `parse_float` hook. It sees f64 fields too, so a double's 17 digits give a float."""
    number = float(text)
    if (len(text) <= _ALWAYS_KEPT and "e" not in text.lower()) or repr(number) == text:
        return number
    exact = Decimal(text)
    at_length = f"{number:.{len(exact.as_tuple().digits) - 1}e}"
    return number if exact in (Decimal(repr(number)), Decimal(at_length)) else exact


def number_digits(number: Number | str) -> str:
    """With no exponent."""
    text = str(number)
    return format(Decimal(text), "f") if "e" in text or "E" in text else text


def int_or_digits(number: Number) -> int | float | str:
    """For a JSON library that keeps an integer of any size, and no other Decimal."""
    if not isinstance(number, Decimal):
        return number
    return digits if "." in (digits := format(number, "f")) else int(digits)
