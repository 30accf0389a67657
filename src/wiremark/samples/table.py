"""The header and rows of a CSV or TSV file."""

import csv
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from wiremark.samples.cells import is_number
from wiremark.samples.sources import Format
from wiremark.samples.table_layout import find_layout, is_blank
from wiremark.samples.text import TOO_LARGE, SampleText, is_too_large
from wiremark.schema.limits import MAX_RECORD_BYTES, MAX_STRUCT_FIELDS

_TITLE_ADVICE = "if it is a title rather than the header, remove it"


class Table:
    def __init__(self, text: SampleText) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD_BYTES))
        self._text = text
        self._row_line = 1
        self._row_chars = 0
        self.layout = find_layout(text.head, prefer_tabs=text.format is Format.TSV)
        self._rows = islice(self._all_rows(), self.layout.rows_above, None)
        self._header = next(self._rows, [])
        self._header_line = self._row_line
        self.keys = self._keys()

    def rows(self) -> Iterator[tuple[list[str], int]]:
        """Each row that is not blank, with as many cells as there are keys, and its first line."""
        width = len(self.keys)
        for row in self._rows:
            if not (row and row[0].strip()) and is_blank(row):
                continue
            if width > 1 and row == self._header:
                raise self._text.error(self._row_line, "the header is repeated here; remove it")
            if len(row) != width:
                if len(row) < width or not is_blank(row[width:]):
                    raise self._text.error(self._row_line, self._why_ragged(row))
                del row[width:]
            yield row, self._row_line

    def _keys(self) -> list[str]:
        keys = list(self._header)
        # Spreadsheets pad rows with empty cells.
        while keys and not keys[-1].strip():
            keys.pop()
        if cause := _header_fault(keys):
            raise self._text.error(self._header_line, cause)
        return keys

    def _why_ragged(self, row: list[str]) -> str:
        cause = (
            f"the row has {len(row)} cell{'s' * (len(row) != 1)} but the header on line "
            f"{self._header_line} names {len(self.keys)}, split at {self.layout.separator!r}"
        )
        if len(row) < len(self.keys):
            return f"{cause}; complete the row, or remove it if it is a footer"
        return (
            f"{cause}; quote cells that hold the separator, give each column a name, "
            "and remove any title above the header"
        )

    def _all_rows(self) -> Iterator[list[str]]:
        reader = csv.reader(self._lines(), strict=True, **self.layout.csv_options())
        try:
            for row in reader:
                yield row
                self._row_line, self._row_chars = reader.line_num + 1, 0
        except csv.Error as error:
            cause = "a quoted cell is not closed, or has a quote inside that is not doubled"
            raise self._text.error(self._row_line, f"{cause} ({error})") from None

    def _lines(self) -> Iterator[str]:
        unfinished: list[str] = []
        while chunk := self._text.read():
            # Counting by the chunk is enough to stop a row that never ends.
            if self._row_chars > MAX_RECORD_BYTES:
                raise self._text.error(self._row_line, TOO_LARGE)
            self._row_chars += len(chunk)
            *lines, rest = chunk.split("\n")
            if lines:
                lines[0] = self._joined([*unfinished, lines[0]])
                unfinished = []
            unfinished.append(rest)
            for line in lines:
                yield line + "\n"
        yield self._joined(unfinished)

    def _joined(self, parts: list[str]) -> str:
        if is_too_large(line := "".join(parts)):
            raise self._text.error(self._row_line, TOO_LARGE)
        return line


def _header_fault(keys: list[str]) -> str | None:
    if not keys:
        return "there is no header row"
    if len(keys) > MAX_STRUCT_FIELDS:
        return f"the header has more than {MAX_STRUCT_FIELDS:,} fields, which is the limit"
    if all(map(is_number, keys)):
        return (
            "the header holds only numbers, so it looks like data; add a row of column names, "
            "or quote the cells if they have decimal commas"
        )
    # The first may be blank: that is how data frames write their index.
    for number, key in enumerate(keys[1:], start=2):
        if not key.strip():
            return f"column {number} of the header has no name; {_TITLE_ADVICE}"
    key, count = Counter(keys).most_common(1)[0]
    if count > 1:
        return f"duplicate column name {key!r}; the first row must give each column its own name"
    return None
