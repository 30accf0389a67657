# /// wiremark
# wire_format = "json"
# threads = "shared"
# core = true
# version = "3.13.0"
# dependencies = ["orjson==$version"]
# keys.bare = ["root", "mixed"]
# ///
from base64 import b64decode, b64encode
from datetime import datetime
from typing import Any

import orjson
from wiremark_plain import revived


def _as_base64(value: bytes) -> str:
    return b64encode(value).decode()


def encode(value: Any) -> bytes:
    return orjson.dumps(value, _as_base64)


decode = revived(orjson.loads, bytes=b64decode, timestamp=datetime.fromisoformat)
