# /// wiremark
# wire_format = "json"
# threads = "shared"
# version = "0.23.0"
# dependencies = ["msgspec==$version"]
# offers = ["own", "peek", "reuse"]
# logical_types = true
# keys.bare = ["root", "mixed"]
# types.imports = ["import msgspec"]
# # In a union with float, it would round a JSON number to that.
# types.scalars.number = "Decimal"
# [types.classes]
# # omit_defaults leaves out what the sample leaves out; kw_only lets such fields keep their place.
# bases = "msgspec.Struct, kw_only=True, omit_defaults=True"
# field = "msgspec.field(name=$key)"
# omitted_field = "msgspec.field(name=$key, default=None)"
# key_pattern = '[^"\\\x00-\x1f]*'
# ///
from datetime import datetime
from functools import partial
from typing import Any

import msgspec
import wiremark_classes as classes
import wiremark_dicts as dicts
from msgspec.json import Decoder, Encoder
from wiremark_plain import schema_holds

_encoder = Encoder(decimal_format="number") if schema_holds("number") else Encoder()
encode = _encoder.encode


def _typed_decoder(record: Any, declared: list[type]) -> Any:
    # msgspec overlooks a TypedDict's non-ASCII key until that very string has been encoded once.
    encode([list(each.__annotations__) for each in declared])
    return Decoder(record).decode


if schema_holds("bytes", "timestamp", "number"):
    # The types get bytes and timestamps back from text, and a number's every digit.
    decode = _typed_decoder(dicts.Root, dicts.DECLARED)
else:
    decode = Decoder().decode

encode_own, encode_reuse = encode, _encoder.encode_into
decode_own = _typed_decoder(classes.Root, classes.DECLARED)
peek = _typed_decoder(dicts.Last, dicts.DECLARED)
lift = partial(msgspec.convert, type=classes.Root)
lower = partial(msgspec.to_builtins, builtin_types=(bytes, datetime))
