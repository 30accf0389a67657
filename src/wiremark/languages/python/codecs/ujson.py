# /// wiremark
# wire_format = "json"
# threads = "shared"
# version = "6.1.0"
# dependencies = ["ujson==$version"]
# offers = ["stream"]
# unmaintained = "it gets only critical fixes, and its authors advise moving to orjson"
# logical_types = true
# keys.bare = ["root", "mixed"]
# ///
from base64 import b64decode
from datetime import datetime
from typing import Any, BinaryIO

import ujson
from wiremark_plain import as_text, prepared, revived, schema_holds, text_stream

decode = revived(ujson.loads, bytes=b64decode, timestamp=datetime.fromisoformat)
decode_stream = revived(ujson.load, bytes=b64decode, timestamp=datetime.fromisoformat)


# Plain UTF-8; the defaults escape non-ASCII text and slashes.
def encode(value: Any) -> bytes:
    text = ujson.dumps(value, ensure_ascii=False, escape_forward_slashes=False, default=as_text)
    return text.encode()


def encode_stream(value: Any, out: BinaryIO) -> None:
    text = text_stream(out)
    ujson.dump(value, text, ensure_ascii=False, escape_forward_slashes=False, default=as_text)
    text.flush()


if schema_holds("number"):
    from wiremark_numbers import int_or_digits

    # It would round a Decimal to a float, without asking the `default` hook.
    encode = prepared(encode, number=int_or_digits)
    encode_stream = prepared(encode_stream, number=int_or_digits)
