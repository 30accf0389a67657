"""Which values of a JSON text are the records."""

import json
from collections.abc import Iterator
from typing import Any, TypeAlias

import msgspec

from wiremark.samples.json_cursor import JsonCursor
from wiremark.samples.sources import Format
from wiremark.samples.strict_json import TOO_DEEP
from wiremark.samples.text import CHUNK_CHARS, SampleText
from wiremark.schema.limits import MAX_DEPTH

# A value, its text and its first line.
JsonRecord: TypeAlias = tuple[Any, str, int]

_KEYS_LISTED = 12


def json_records(text: SampleText, select: str | None) -> Iterator[JsonRecord]:
    cursor = JsonCursor(text)
    arrays_are_records = _has_a_value_a_line(text)
    while opener := cursor.peek():
        if select is not None:
            yield from _selected(cursor, select, select, 0)
        elif opener == "[" and not arrays_are_records:
            for _ in cursor.elements():
                yield cursor.record()
        else:
            yield cursor.record()


def _has_a_value_a_line(text: SampleText) -> bool:
    """The first line decides, so that JSON Lines reads the same under any name."""
    named_so = text.format is Format.JSON_LINES
    first, newline, rest = text.head.lstrip().partition("\n")
    if not newline and len(text.head) >= CHUNK_CHARS:
        return named_so
    try:
        msgspec.json.decode(first, type=msgspec.Raw)
    except (msgspec.DecodeError, RecursionError):
        return False
    return named_so or bool(rest.strip())


def _selected(cursor: JsonCursor, select: str, remaining: str, depth: int) -> Iterator[JsonRecord]:
    if depth > MAX_DEPTH:
        raise cursor.error(TOO_DEEP)
    if cursor.peek() == "[":
        # An array on the way is a list of pages, each with records of its own.
        for _ in cursor.elements():
            yield from _selected(cursor, select, remaining, depth + 1)
        return
    if cursor.peek() != "{":
        raise cursor.error(
            f"--select {select}: expected an object with the key {_quoted(remaining)}"
        )
    first_line = cursor.line()
    matched: set[str] = set()
    others: list[str] = []
    for key in cursor.members():
        if key in matched:
            raise cursor.error(f"duplicate key {_quoted(key)} in one object")
        if key == remaining:
            matched.add(key)
            yield from _elements(cursor, select)
        # Matching by prefix lets a key have dots in it.
        elif remaining.startswith(f"{key}.") and cursor.peek() in ("{", "["):
            matched.add(key)
            yield from _selected(cursor, select, remaining[len(key) + 1 :], depth + 1)
        else:
            if cursor.peek() in ("{", "[") and len(others) < _KEYS_LISTED:
                others.append(_quoted(key))
            cursor.skip()
    if not matched:
        choices = f"its arrays and objects are {', '.join(others)}" if others else "it holds none"
        cause = f"--select {select}: the object has no array at {_quoted(remaining)}; {choices}"
        raise cursor.error(cause, first_line)


def _elements(cursor: JsonCursor, select: str) -> Iterator[JsonRecord]:
    if cursor.peek() != "[":
        found = "an object" if cursor.peek() == "{" else "a single value"
        raise cursor.error(f"--select {select} must name an array, but this is {found}")
    for _ in cursor.elements():
        yield cursor.record()


def _quoted(key: str) -> str:
    return json.dumps(key, ensure_ascii=not key.isprintable())
