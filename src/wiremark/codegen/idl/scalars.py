"""The type that each IDL gives each scalar."""

import json
from typing import Any, NamedTuple

from wiremark.data.model import Type
from wiremark.data.scalars import TIME_UNITS, Scalar, ScalarTable
from wiremark.data.type_syntax import TypeSyntax

PROTO_TIMESTAMP = "google.protobuf.Timestamp"
FBS_BYTES = "[ubyte]"
AVRO_FIXED = "fixed"
_AVRO_UNITS = {3: "millis", 6: "micros", 9: "nanos"}
_WORDS = {"i32": "int", "i64": "long", "u64": "unsigned long", "f32": "float", "f64": "double"}
# Words for the types that an IDL adds, such as OptionalDouble and StringList.
BOX_NAMES = TypeSyntax(
    lambda scalar: _WORDS.get(str(scalar), str(scalar)), str, "optional {}", "{} list", "{} map"
)


class IdlScalar(NamedTuple):
    proto: str
    thrift: str
    fbs: str
    avro: str
    # What a type that is not made for it does not tell a reader.
    comment: str | None = None
    # The attributes that give Avro's type its meaning.
    avro_logical: dict[str, Any] | None = None
    # Of a fixed.
    avro_size: int | None = None

    def with_size(self, size: int | None) -> "IdlScalar":
        return self if size is None else self._replace(avro=AVRO_FIXED, avro_size=size)


def _timestamp(scalar: Scalar) -> IdlScalar:
    scale, spelling = scalar.scale or 0, scalar.spelling
    local = "local-" if spelling and not spelling.zone else ""
    # Avro has no logical type for seconds.
    logical = {"logicalType": f"{local}timestamp-{_AVRO_UNITS[scale]}"} if scale else None
    proto = "int64" if scalar.is_count else PROTO_TIMESTAMP
    return IdlScalar(proto, "i64", "long", "long", f"{TIME_UNITS[scale]} since 1970", logical)


def _uuid(scalar: Scalar) -> IdlScalar:
    row = IdlScalar("bytes", "binary", FBS_BYTES, "string", "a UUID", {"logicalType": "uuid"})
    return row.with_size(None if scalar.is_avro_string else 16)


def _decimal(scalar: Scalar) -> IdlScalar:
    as_text = IdlScalar("string", "string", "string", "string", "a decimal")
    if scalar.scale is None:
        return as_text
    logical = {"logicalType": "decimal", "precision": scalar.precision, "scale": scalar.scale}
    if scalar.base == Scalar.STRING:
        return as_text._replace(avro="bytes", avro_logical=logical).with_size(scalar.avro_size)
    row = IdlScalar("int64", "i64", "long", "bytes", f"a decimal times 10^{scalar.scale}", logical)
    return row.with_size(scalar.avro_size)


def _bytes(scalar: Scalar) -> IdlScalar:
    return IdlScalar("bytes", "binary", FBS_BYTES, "bytes").with_size(scalar.avro_size)


IDL_SCALARS = ScalarTable[IdlScalar](
    bool=IdlScalar("bool", "bool", "bool", "boolean"),
    i32=IdlScalar("int32", "i32", "int", "int"),
    i64=IdlScalar("int64", "i64", "long", "long"),
    u64=IdlScalar("uint64", "i64", "ulong", "long"),
    f32=IdlScalar("float", "double", "float", "float"),
    f64=IdlScalar("double", "double", "double", "double"),
    string=IdlScalar("string", "string", "string", "string"),
    bytes=_bytes,
    timestamp=_timestamp,
    uuid=_uuid,
    date=IdlScalar("int32", "i32", "int", "int", "days since 1970", {"logicalType": "date"}),
    decimal=_decimal,
)


def comment(key: str | None, held: Type | None, *more: str) -> str:
    """For the end of a field's line: its key, and what its numbers or bytes mean."""
    meaning = IDL_SCALARS[held].comment if isinstance(held, Scalar) else None
    remarks = [None if key is None else json.dumps(key), meaning, *more]
    return f"  // {', '.join(filter(None, remarks))}" if any(remarks) else ""
