"""A schema that the user brought, with what its file says beyond the type model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal

from wiremark.data.dataset import Note
from wiremark.data.model import Scalar, Schema


class Dialect(StrEnum):
    """How a sample spells its values."""

    JSON = "json"
    PROTO_JSON = "proto-json"
    AVRO_JSON = "avro-json"


@dataclass(frozen=True)
class FieldHints:
    """What reading or generating a field needs. "The value" is the one inside any lists or maps."""

    # Other keys that a sample may use for the field.
    other_keys: tuple[str, ...] = ()
    # What a missing key stands for, as a sample would spell it.
    default: Any = None
    # Other names of the value's enum symbols, each with the symbol that it stands for.
    symbol_aliases: Mapping[str, str] = field(default_factory=dict)
    # The names under which Avro's JSON encoding wraps the value in a union.
    branch_names: tuple[str, ...] = ()
    is_hex: bool = False
    # The logical type of an alternative that is measured as the type beneath it.
    logical: Scalar | None = None
    # The symbol that null stands for, as in protobuf's NullValue.
    null_symbol: str | None = None
    # How a sample's strings spell the bytes of a decimal, if they are not its digits.
    decimal_bytes: str | None = None
    # Those of the unions inside a type, for its AvroLayout.
    avro_nulls: tuple[int, ...] = ()

    # The rest only shapes generated records; a sample is not held to it.
    minimum: float | None = None
    maximum: float | None = None
    choices: tuple[Any, ...] = ()
    text_format: str | None = None
    min_length: int = 0
    max_length: int | None = None
    # Of the outermost list.
    min_items: int = 0
    max_items: int | None = None
    # In a struct merged from several kinds of object: which of them have the field, and need it.
    in_variants: frozenset[int] = frozenset()
    needed_in_variants: frozenset[int] = frozenset()
    # The text that it has in each kind that allows only one.
    tags: Mapping[int, str] = field(default_factory=dict)


NO_HINTS = FieldHints()


@dataclass(frozen=True)
class Source:
    """The schema as its format's own library holds it, with all that the model leaves out."""

    format: Literal["protobuf", "avro", "json"]
    # A message's descriptor, a type that fastavro has parsed, or a whole JSON Schema document.
    root: Any
    # Avro's named types, by their full names.
    named: Mapping[str, Any] = field(default_factory=dict)
    # The other files that an Avro schema or a JSON Schema took types from.
    others: tuple[Path, ...] = ()
    # What a JSON Schema calls the records' type, if anything.
    root_name: str | None = None
    # That of the schema in an Avro file's header.
    text: str | None = None


@dataclass(frozen=True)
class GivenSchema:
    schema: Schema
    dialect: Dialect = Dialect.JSON
    notes: tuple[Note, ...] = ()
    # What to call a dataset that is generated from it.
    name: str = "schema"
    # The file's name without its folder.
    file: str = ""
    # By struct name and field key.
    hints: Mapping[tuple[str, str], FieldHints] = field(default_factory=dict)
    # The structs that stand for protobuf's own messages, each with that message's full name.
    well_known: Mapping[str, str] = field(default_factory=dict)
    # The structs whose objects may have keys that the schema does not name.
    open_structs: frozenset[str] = frozenset()
    # What the user said of bytes whose text is both hex and base64.
    bytes_as: str | None = None
    # The records are wiremark's own transcript of a binary file.
    is_transcribed: bool = False
    # It is a storage format's, as Parquet's is: all may be null, and much is just a string.
    is_loose: bool = False
    source: Source | None = field(default=None, compare=False, repr=False)

    @property
    def message(self) -> Any:
        """Protobuf's descriptor of the root; None for another kind of schema."""
        return self.source.root if self.source and self.source.format == "protobuf" else None

    def hints_for(self, struct_name: str, key: str) -> FieldHints:
        return self.hints.get((struct_name, key), NO_HINTS)
