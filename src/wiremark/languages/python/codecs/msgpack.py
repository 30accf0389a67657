# /// wiremark
# wire_format = "msgpack"
# core = true
# version = "1.2.4"
# dependencies = ["msgpack==$version"]
# keys.bare = ["root", "mixed"]
# ///
from typing import Any

import msgpack

# One Packer, as packb makes a new one for each call. datetime=True and timestamp=3 map datetimes
# to MessagePack's timestamp type and back.
encode = msgpack.Packer(datetime=True).pack


def decode(data: bytes) -> Any:
    return msgpack.unpackb(data, timestamp=3)
