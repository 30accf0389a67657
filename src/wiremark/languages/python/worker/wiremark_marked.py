"""Writes whatever a codec decoded in the marked form, however little it fits the schema."""

import reprlib
import struct
from datetime import datetime
from typing import Any

from wiremark_layout import ROOT, STRUCTS
from wiremark_plain import EPOCH, MICROSECOND, Layout

_ABSENT, _PRESENT, _FOREIGN = b"\0", b"\1", b"\2"
_FORMATS = {"bool": "<?", "i32": "<i", "i64": "<q", "u64": "<Q", "f32": "<f", "f64": "<d"}
_CLASSES = {
    **dict.fromkeys(["i32", "i64", "u64"], int),
    **dict.fromkeys(["f32", "f64"], float),
    **dict.fromkeys(["string", "enum"], str),
    **dict.fromkeys(["map", "struct"], dict),
    **{"bool": bool, "bytes": bytes, "timestamp": datetime, "list": list},
}


def marked(value: Any, layout: Layout = ROOT) -> bytes:
    if value is None:
        return _ABSENT
    try:
        return _PRESENT + _contents(value, layout)
    except (TypeError, ValueError, OverflowError, struct.error) as misfit:
        return _FOREIGN + _sized(f"{misfit}: {reprlib.repr(value)}".encode(errors="replace"))


def _contents(value: Any, layout: Layout) -> bytes:
    kind, detail = layout
    if kind == "wrapper":
        return b"".join(marked(value, held) for held in STRUCTS[detail].values())
    if kind == "mixed":
        alternatives = STRUCTS[detail].values()
        if not any(_is_of(value, held) for held in alternatives):
            raise TypeError("none of the alternatives")
        return b"".join(marked(value if _is_of(value, one) else None, one) for one in alternatives)
    if not _is_of(value, layout):
        raise TypeError(f"{type(value).__name__} in place of {kind}")
    if kind in _FORMATS:
        return struct.pack(_FORMATS[kind], value)
    if kind == "timestamp":
        return struct.pack("<q", (value - EPOCH) // MICROSECOND)
    if kind == "enum":
        return struct.pack("<i", detail.index(value))
    if kind == "list":
        return struct.pack("<i", len(value)) + b"".join(marked(item, detail) for item in value)
    if kind == "map":
        entries = (_sized(str.encode(key)) + marked(item, detail) for key, item in value.items())
        return struct.pack("<i", len(value)) + b"".join(entries)
    if kind == "struct":
        if unknown := value.keys() - STRUCTS[detail].keys():
            raise ValueError(f"unknown key {unknown.pop()!r}")
        return b"".join(marked(value.get(key), held) for key, held in STRUCTS[detail].items())
    return _sized(value.encode() if kind == "string" else value)


def _is_of(value: Any, layout: Layout) -> bool:
    wanted = _CLASSES[layout[0]]
    return isinstance(value, wanted) and isinstance(value, bool) == (wanted is bool)


def _sized(data: bytes) -> bytes:
    return struct.pack("<i", len(data)) + data
