"""Hooks for the values that a library does not take or give as they are."""

from binascii import b2a_base64
from collections.abc import Callable
from datetime import datetime
from functools import cache
from io import TextIOWrapper
from typing import Any, BinaryIO

from wiremark_layout import LAST, SCALARS, STRUCTS
from wiremark_walk import Convert, converter

# The key of the record's last field, if the codec offers `peek`.
LAST_KEY = next(iter(STRUCTS.get(LAST[1], ())), None)


def schema_holds(*scalars: str) -> bool:
    return any(each in SCALARS for each in scalars)


def as_text(value: Any) -> str:
    """For a library's `default` hook: base64, ISO 8601, or the digits of a Decimal."""
    if isinstance(value, bytes):
        return b2a_base64(value, newline=False).decode()
    return value.isoformat() if isinstance(value, datetime) else format(value, "f")


@cache
def text_stream(out: BinaryIO) -> TextIOWrapper:
    """The stream as a file opened for UTF-8 text would be: wrapped once, and to be flushed."""
    return TextIOWrapper(out, encoding="utf-8", newline="")


def revived(decode: Convert, **parsers: Convert) -> Convert:
    """`decode`, followed by a parser for each kind of scalar that a format holds otherwise.

    Only the paths that lead to such values are walked. Without any, this is `decode` itself.
    """
    revive = converter(parsers, copying=False)
    return (lambda data: revive(decode(data))) if revive else decode


def prepared(encode: Callable[..., Any], **printers: Convert) -> Callable[..., Any]:
    """The reverse of `revived`. It copies what it changes, so the record stays as it is."""
    prepare = converter(printers, copying=True)
    return (lambda value, *more: encode(prepare(value), *more)) if prepare else encode
