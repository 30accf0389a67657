# /// wiremark
# wire_format = "json"
# threads = "shared"
# core = true
# usual = true
# offers = ["stream"]
# logical_types = true
# keys.bare = ["root", "mixed"]
# ///
import json
from base64 import b64decode
from datetime import datetime
from typing import Any, BinaryIO

from wiremark_plain import as_text, revived, schema_holds, text_stream

# Compact UTF-8; the defaults add spaces and \u escapes.
_OPTIONS: dict[str, Any] = {"separators": (",", ":"), "ensure_ascii": False}
if schema_holds("bytes", "timestamp"):
    _OPTIONS["default"] = as_text
if schema_holds("number"):
    from decimal import Decimal

    from wiremark_numbers import int_or_digits, parsed_fraction

    # It reads every digit of a number, but can write a Decimal's fraction only in a string.
    _OPTIONS["default"] = lambda it: int_or_digits(it) if type(it) is Decimal else as_text(it)
    _from_text = json.JSONDecoder(parse_float=parsed_fraction).decode

    def _loads(data: bytes) -> Any:
        return _from_text(data.decode())

    def _load(source: BinaryIO) -> Any:
        return _loads(source.read())


# One encoder, as json.dumps makes a new one for each call with options.
_to_text = json.JSONEncoder(**_OPTIONS).encode

decode = revived(
    _loads if schema_holds("number") else json.loads,
    bytes=b64decode,
    timestamp=datetime.fromisoformat,
)
decode_stream = revived(
    _load if schema_holds("number") else json.load,
    bytes=b64decode,
    timestamp=datetime.fromisoformat,
)


def encode(value: Any) -> bytes:
    return _to_text(value).encode()


def encode_stream(value: Any, out: BinaryIO) -> None:
    json.dump(value, text := text_stream(out), **_OPTIONS)
    text.flush()
