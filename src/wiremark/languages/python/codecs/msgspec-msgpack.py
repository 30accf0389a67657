# /// wiremark
# wire_format = "msgpack"
# extends = "msgspec-json"
# core = true
# logical_types = true
# types.scalars = {}
# ///
from datetime import datetime
from functools import partial
from typing import Any

import msgspec
import wiremark_classes as classes
import wiremark_dicts as dicts
from msgspec.msgpack import Decoder, Encoder

encode = Encoder().encode
decode = Decoder().decode


def _typed_decoder(record: Any, declared: list[type]) -> Any:
    # msgspec overlooks a TypedDict's non-ASCII key until that very string has been encoded once.
    encode([list(each.__annotations__) for each in declared])
    return Decoder(record).decode


encode_own, encode_reuse = encode, Encoder().encode_into
decode_own = _typed_decoder(classes.Root, classes.DECLARED)
peek = _typed_decoder(dicts.Last, dicts.DECLARED)
lift = partial(msgspec.convert, type=classes.Root)
lower = partial(msgspec.to_builtins, builtin_types=(bytes, datetime))
