# /// wiremark
# wire_format = "msgpack"
# version = "1.13.1"
# dependencies = ["ormsgpack==$version"]
# keys.bare = ["root", "mixed"]
# ///
import ormsgpack

# By default a datetime is written as text, and comes back as text.
_OPTIONS = ormsgpack.OPT_DATETIME_AS_TIMESTAMP_EXT


def encode(value: object) -> bytes:
    return ormsgpack.packb(value, option=_OPTIONS)


def decode(data: bytes) -> object:
    return ormsgpack.unpackb(data, option=_OPTIONS)
