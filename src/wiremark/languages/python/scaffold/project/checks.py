# mypy: disable-error-code="import-not-found"
"""Refuses a value that the format has no room for, which would otherwise be lost in silence."""

import re
import reprlib
from collections.abc import Callable, Sequence
from typing import Any

_FRACTION = re.compile(r"[.,](\d+)")
_UUID_BYTES = 16


def key_check(
    name: str,
    common: Sequence[str],
    variants: Sequence[tuple[Sequence[str], Sequence[str]]] = (),
    oneofs: Sequence[Sequence[str]] = (),
) -> Callable[[Any], None]:
    """A check of a dict's keys. One that holds None counts as absent.

    A variant has its required keys, the first of which marks it, and then its optional ones.
    Of the keys in a oneof, only one may be present.
    """
    cases = [(needed, {*common, *needed, *others}) for needed, others in variants]
    common_keys = set(common)

    def variant_of(value: Any) -> tuple[Sequence[str], set[str]]:
        for needed, allowed in cases:
            if value.get(needed[0]) is not None:
                return needed, allowed
        return (), common_keys

    def check(value: Any) -> None:
        needed, allowed = variant_of(value)
        if not allowed.issuperset(value):
            for key, each in value.items():
                if each is not None and key not in allowed:
                    beside = f" beside {needed[0]!r}" if needed else ""
                    raise ValueError(f"this {name} has no room for {key!r}{beside}")
        for key in needed:
            if value.get(key) is None:
                raise ValueError(f"this {name} needs {key!r} beside {needed[0]!r}")
        for keys in oneofs:
            if len(present := [key for key in keys if value.get(key) is not None]) > 1:
                raise ValueError(f"this {name} has room for only one of {present}")

    return check


def class_check(name: str, *classes: type) -> Callable[[Any], None]:
    """A check of a mixed value, whose exact class tells which alternative it is."""

    def check(value: Any) -> None:
        if type(value) not in classes:
            raise ValueError(f"no alternative of {name} fits {reprlib.repr(value)}")

    return check


def exact_time(text: str, digits: int) -> str:
    if (fraction := _FRACTION.search(text)) and fraction[1][digits:].strip("0"):
        raise ValueError(f"{text} has more than {digits} digits after the point")
    return text


def whole_uuid(data: bytes) -> bytes:
    if len(data) != _UUID_BYTES:
        raise ValueError(f"{data.hex()} is not the {_UUID_BYTES} bytes of a UUID")
    return data
