# /// wiremark
# wire_format = "msgpack"
# core = true
# threads = "shared"
# version = "0.23.0"
# dependencies = ["msgspec==$version"]
# offers = ["own", "reuse"]
# logical_types = true
# note = "it writes a struct as an array, without keys, so fields may be added only at the end"
# types.imports = ["import msgspec"]
# types.rows.bases = "msgspec.Struct, array_like=True"
# ///
from typing import Any

from msgspec.msgpack import Decoder, Encoder
from wiremark_rows import Root, lift, lower

_encoder = Encoder()
_encode_row, _decode_row = _encoder.encode, Decoder(Root).decode
encode_own, decode_own = _encode_row, _decode_row


# msgspec.convert takes no dict for an array-like Struct, and to_builtins gives none.
def encode(value: Any) -> bytes:
    return _encode_row(lift(value))


def decode(data: bytes) -> Any:
    return lower(_decode_row(data))


def encode_reuse(value: Any, buffer: bytearray) -> None:
    _encoder.encode_into(lift(value), buffer)
