# mypy: disable-error-code="import-not-found"
import json
import unittest
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any
from uuid import UUID

from wiremark_package import decode, encode, from_json, to_json
from wiremark_plain import schema_holds

LINES = Path(__file__).with_name("records.jsonl").read_bytes().splitlines()

if schema_holds("no_empty_fields"):
    # A field reads the same whether it is absent, null or an empty collection.
    ABSENT: list[Any] = [None, [], {}]
else:
    # A field reads the same whether it is absent or null.
    ABSENT = [None]


def comparable(value: Any) -> Any:
    if isinstance(value, list):
        return [comparable(each) for each in value]
    if isinstance(value, dict):
        return {key: comparable(each) for key, each in value.items() if each not in ABSENT}
    if schema_holds("respelled_text"):
        # A time, a UUID or a decimal may come back in another spelling.
        for parse in (datetime.fromisoformat, UUID, Decimal):
            with suppress(ValueError, ArithmeticError):
                if isinstance(value, str) and any(map(str.isdigit, value)):
                    return parse(value.upper())
    return value


def values_of(text: str) -> Any:
    return comparable(json.loads(text, parse_float=Decimal, parse_constant=str))


class RoundTrip(unittest.TestCase):
    def test_records_come_back_from_bytes(self) -> None:
        self.assertTrue(LINES)
        for number, line in enumerate(LINES, 1):
            with self.subTest(line=number):
                record = from_json(line)
                decoded = decode(encode(record))
                self.assertEqual(values_of(to_json(decoded)), values_of(to_json(record)))

    def test_records_come_back_from_json(self) -> None:
        for number, line in enumerate(LINES, 1):
            with self.subTest(line=number):
                record = from_json(line)
                self.assertEqual(from_json(to_json(record)), record)
