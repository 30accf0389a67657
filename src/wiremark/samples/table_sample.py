"""Reads CSV and TSV files to a schema, and keeps some of their rows."""

from collections import defaultdict
from collections.abc import Callable

import msgspec

from wiremark.samples.cells import Column, is_number
from wiremark.samples.checking import SchemaCheck
from wiremark.samples.kept import Reservoir
from wiremark.samples.table import Table
from wiremark.samples.text import SampleText
from wiremark.schema.dataset import Note
from wiremark.schema.given import GivenSchema
from wiremark.schema.limits import MAX_STRUCT_FIELDS
from wiremark.schema.model import ROOT, Field, Optional, Record, Schema, Struct
from wiremark.schema.paths import ROOT_PATH, field_path

_BATCH_CHARS = 1 << 17


class TableSample:
    def __init__(self, kept: Reservoir, given: GivenSchema | None) -> None:
        self._kept = kept
        self._check = SchemaCheck(given, text=True) if given else None
        self._columns: dict[str, Column] = defaultdict(Column)
        self._notes: dict[Note, None] = {}

    def read(self, text: SampleText) -> None:
        table = Table(text)
        self._notes.update(dict.fromkeys(Note(ROOT_PATH, each) for each in _remarks(table)))
        if len(self._columns.keys() | table.keys) > MAX_STRUCT_FIELDS:
            cause = f"the files have more than {MAX_STRUCT_FIELDS:,} fields, which is the limit"
            raise text.error(1, cause)
        batch: list[list[str]] = []
        batch_chars = 0
        for row, line in table.rows():
            if (slot := self._kept.offer()) is not None:
                self._kept.store(slot, msgspec.json.encode(_filled(table.keys, row)))
            if self._check:
                self._check.check(_filled(table.keys, row), text.label, line)
                continue
            batch.append(row)
            batch_chars += len(row) + len("".join(row))
            if batch_chars > _BATCH_CHARS:
                self._count(table, batch)
                batch, batch_chars = [], 0
        self._count(table, batch)

    def conclude(self) -> tuple[Schema, list[Note], Callable[[bytes], Record]]:
        """The schema, the notes, and how to read a kept row."""
        notes = list(self._notes)
        if self._check:
            read = self._check.reader
            return self._check.conclude(), notes, lambda data: read(msgspec.json.decode(data))
        fields = []
        converters = {}
        for key, column in self._columns.items():
            scalar, converters[key], remark = column.conclude()
            always_there = column.filled == self._kept.offered
            fields.append(Field(key, scalar if always_there else Optional(scalar)))
            if remark:
                notes.append(Note(field_path(ROOT_PATH, key), remark))

        def parse(data: bytes) -> Record:
            return {key: converters[key](cell) for key, cell in msgspec.json.decode(data).items()}

        return Schema({ROOT: Struct(tuple(fields))}), notes, parse

    def _count(self, table: Table, rows: list[list[str]]) -> None:
        if rows:
            for key, cells in zip(table.keys, zip(*rows, strict=True), strict=True):
                self._columns[key].add(cells, table.layout.separator)


def _filled(keys: list[str], row: list[str]) -> dict[str, str]:
    return {key: cell for key, cell in zip(keys, row, strict=True) if cell}


def _remarks(table: Table) -> list[str]:
    remarks = []
    if table.layout.has_title:
        remarks.append(
            f"skipped a title: the header is taken to be row {table.layout.rows_above + 1}"
        )
    if table.layout.space_after_separator:
        remarks.append("the header has a space after each separator, so such spaces are dropped")
    if any(map(is_number, table.keys)):
        remarks.append("some column names are numbers; if the first row is data, add a header")
    return remarks
