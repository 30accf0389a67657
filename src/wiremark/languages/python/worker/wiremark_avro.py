"""Avro schemas as the mapping needs them."""

import json
from datetime import datetime
from pathlib import Path
from typing import Any

from wiremark_logical import EPOCH, MICROSECOND
from wiremark_plain import schema_holds

_KEPT = "timestamp-micros" if schema_holds("timestamp") else None


def writer_schema() -> Any:
    """None if the bytes are of the reader's own version."""
    file = Path("writer.avsc")
    return unannotated(json.loads(file.read_text())) if file.exists() else None


def unannotated(schema: Any) -> Any:
    """Without the logical types that the mapping converts itself. That changes no byte."""
    if isinstance(schema, list):
        return [unannotated(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: unannotated(each)
        for key, each in schema.items()
        if key != "logicalType" or each == _KEPT
    }


def microseconds(read: int | datetime) -> int:
    """For a time that is held as text, which its logical type may have made a datetime."""
    return read if isinstance(read, int) else (read - EPOCH) // MICROSECOND
