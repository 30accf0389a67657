"""Records as the JSON values that a project's converter reads."""

import base64
import struct
from decimal import Decimal
from typing import Any

from wiremark.data.logical import time_text
from wiremark.data.model import (
    ROOT,
    ListOf,
    MapOf,
    Record,
    Role,
    Scalar,
    Schema,
    StructRef,
    Type,
    required,
)
from wiremark.data.scalars import Spelling

_F32 = struct.Struct("<f")
_F32_DIGITS = 9


def json_value(schema: Schema, record: Record, *, keep_wrappers: bool = False) -> Any:
    """With `keep_wrappers`, a wrapper of ours stays where JSON libraries cannot leave it out."""

    def value_of(type_: Type, value: Any) -> Any:
        match None if value is None else required(type_):
            case ListOf(element):
                return [value_of(element, each) for each in value]
            case MapOf(element):
                return {key: value_of(element, each) for key, each in value.items()}
            case StructRef(name):
                own = schema.structs[name]
                members = {
                    each.key: value_of(each.type, value.get(each.key))
                    for each in own.fields
                    if each.key in value or each.writes_null
                }
                if own.role is Role.RECORD or (keep_wrappers and not schema.is_bare(own)):
                    return members
                return next(iter(members.values()), None)
            case Scalar() as scalar:
                return _scalar(scalar, value)
            case _:
                return value

    return value_of(StructRef(ROOT), record)


def _scalar(scalar: Scalar, value: Any) -> Any:
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    if scalar == Scalar.TIMESTAMP:
        return time_text(value * 1000, Spelling(step=3))
    if scalar == Scalar.F32:
        return _shortest_f32(value)
    return Decimal(value) if scalar.is_number and not scalar.is_count else value


def _shortest_f32(value: float) -> float:
    for digits in range(1, _F32_DIGITS):
        short = float(f"{value:.{digits}g}")
        # Rounding may pass the largest f32, which cannot be packed.
        if abs(short) < 3.4028235677973366e38 and _F32.unpack(_F32.pack(short))[0] == value:
            return short
    return float(f"{value:.{_F32_DIGITS}g}")
