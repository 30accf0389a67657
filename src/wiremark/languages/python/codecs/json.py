# /// wiremark
# wire_format = "json"
# threads = "shared"
# core = true
# keys.bare = ["root", "mixed"]
# ///
import json
from base64 import b64decode, b64encode
from datetime import datetime
from typing import Any

from wiremark_plain import revived


def _as_text(value: bytes | datetime) -> str:
    return b64encode(value).decode() if isinstance(value, bytes) else value.isoformat()


# One encoder, as json.dumps makes a new one for each call with options. It writes compact UTF-8
# like every other JSON codec here; the defaults add spaces and \u escapes.
_to_text = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, default=_as_text).encode


def encode(value: Any) -> bytes:
    return _to_text(value).encode()


decode = revived(json.loads, bytes=b64decode, timestamp=datetime.fromisoformat)
