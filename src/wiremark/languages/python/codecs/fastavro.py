# /// wiremark
# wire_format = "avro"
# threads = "shared"
# core = true
# usual = true
# unsafe_if_recursive = "it has no limit on nesting, and overflows the stack"
# version = "1.14.0"
# dependencies = ["fastavro==$version"]
# offers = ["peek", "stream"]
# idl = "avro"
# ///
from collections.abc import Callable
from io import BytesIO
from typing import Any, BinaryIO

from fastavro import parse_schema, schemaless_reader, schemaless_writer
from wiremark_avro import unannotated
from wiremark_mapping import LAST_SCHEMA, NAMED_BRANCHES, SCHEMA, WRITER, lift, lower, lower_last

_named: dict[str, Any] = {}
_PARSED = parse_schema(SCHEMA, _named)
_LAST = parse_schema(LAST_SCHEMA, _named)


def encode(value: Any) -> bytes:
    schemaless_writer(out := BytesIO(), _PARSED, lift(value))
    return out.getvalue()


def decoder_for(writer_schema: Any) -> Callable[[bytes], Any]:
    """A `decode` for bytes of another version of the schema, which is given as parsed JSON."""
    writer = parse_schema(unannotated(writer_schema))
    return lambda data: lower(
        schemaless_reader(BytesIO(data), writer, _PARSED, return_named_type=NAMED_BRANCHES)
    )


if WRITER:
    decode = decoder_for(WRITER)
else:

    def decode(data: bytes, /) -> Any:
        return lower(schemaless_reader(BytesIO(data), _PARSED, return_named_type=NAMED_BRANCHES))


def peek(data: bytes) -> Any:
    last = schemaless_reader(BytesIO(data), _PARSED, _LAST, return_named_type=NAMED_BRANCHES)
    return lower_last(last)


def encode_stream(value: Any, out: BinaryIO) -> None:
    schemaless_writer(out, _PARSED, lift(value))


def decode_stream(source: BinaryIO) -> Any:
    return lower(schemaless_reader(source, _PARSED, return_named_type=NAMED_BRANCHES))
