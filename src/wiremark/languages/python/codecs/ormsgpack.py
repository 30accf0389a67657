# /// wiremark
# wire_format = "msgpack"
# threads = "shared"
# version = "1.13.1"
# dependencies = ["ormsgpack==$version"]
# logical_types = true
# keys.bare = ["root", "mixed"]
# ///
from collections.abc import Callable
from functools import partial
from typing import Any

import ormsgpack
from wiremark_plain import as_text, schema_holds

if schema_holds("timestamp", "number"):
    # By default a datetime is written as text, and comes back as text. It has no Decimal.
    _TIMES = ormsgpack.OPT_DATETIME_AS_TIMESTAMP_EXT
    encode: Callable[[Any], bytes] = partial(ormsgpack.packb, default=as_text, option=_TIMES)
    decode: Callable[[bytes], Any] = partial(ormsgpack.unpackb, option=_TIMES)
else:
    encode, decode = ormsgpack.packb, ormsgpack.unpackb
