# mypy: disable-error-code="import-not-found"
"""Records from and to protobuf's JSON."""

import json

import wiremark_mapping as mapping
from google.protobuf import json_format
from wiremark_model import Root


def from_json(text: str | bytes) -> Root:
    """Raises ValueError for what a record cannot hold, such as an unknown key or symbol."""
    try:
        message = json_format.Parse(text, mapping.Root())
    except json_format.ParseError as error:
        raise ValueError(str(error)) from None
    record: Root = mapping.lower(message)
    kept = mapping.lift(record).SerializePartialToString(deterministic=True)
    if kept != message.SerializePartialToString(deterministic=True):
        raise ValueError("a record cannot hold all of it, such as nanoseconds or an extension")
    return record


def to_json(record: Root) -> str:
    members = json_format.MessageToDict(mapping.lift(record))
    return json.dumps(members, ensure_ascii=False, separators=(",", ":"))
