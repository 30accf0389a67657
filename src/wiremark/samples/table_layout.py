"""How a CSV or TSV file is laid out, judged from its first rows."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

_SEPARATORS = ",;\t|"
_DECLARED_SEPARATOR = re.compile(r'\s*"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_ROWS_LOOKED_AT = 200


@dataclass(frozen=True)
class Layout:
    separator: str
    # How many rows, blank ones included, stand above the header.
    rows_above: int = 0
    has_title: bool = False
    space_after_separator: bool = False
    quoted: bool = True

    def csv_options(self) -> dict[str, Any]:
        return {
            "delimiter": self.separator,
            "skipinitialspace": self.space_after_separator,
            "quoting": csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
        }


def is_blank(row: list[str]) -> bool:
    return not any(map(str.strip, row))


def find_layout(head: str, *, prefer_tabs: bool) -> Layout:
    declared = _DECLARED_SEPARATOR.match(head)
    lines_declaring = declared[0].count("\n") if declared else 0
    body = head[declared.end() :] if declared else head
    candidates = declared[1] if declared else ("\t" if prefer_tabs else "") + _SEPARATORS
    layout = max(map(Layout, candidates), key=lambda each: _fit(_first_rows(body, each)))
    if layout.separator == "\t" and _has_stray_quotes(body, layout):
        layout = replace(layout, quoted=False)
    rows = _first_rows(body, layout)
    above = _rows_above_header(rows)
    later_names = rows[above][1:] if rows else []
    return replace(
        layout,
        rows_above=lines_declaring + above,
        has_title=not all(map(is_blank, rows[:above])),
        space_after_separator=bool(later_names) and all(n.startswith(" ") for n in later_names),
    )


def _first_rows(text: str, layout: Layout, *, strict: bool = False) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), strict=strict, **layout.csv_options())
    return [row for _, row in zip(range(_ROWS_LOOKED_AT), reader, strict=False)]


def _usual_width(rows: list[list[str]]) -> tuple[int, float]:
    """The commonest number of cells, with the share of rows that have it."""
    widths = Counter(len(row) for row in rows if not is_blank(row))
    width = max(widths, key=lambda each: (widths[each], each), default=0)
    return width, widths[width] / max(1, widths.total())


def _fit(rows: list[list[str]]) -> tuple[float, int]:
    """The right separator cuts every row, the header too, into the same number of cells."""
    width, share = _usual_width(rows)
    if width > 1:
        return share, width
    # A header with one cell may be a single column, but a wider one shows the separator.
    first = next((row for row in rows if not is_blank(row)), [])
    return 0, len(first)


def _has_stray_quotes(text: str, layout: Layout) -> bool:
    """Many writers of TSV do not quote, so there a quote is a character like any other."""
    try:
        _first_rows(text, layout, strict=True)
    except csv.Error as error:
        return "expected after" in str(error)
    return False


def _rows_above_header(rows: list[list[str]]) -> int:
    width, _ = _usual_width(rows)
    has_columns = any(not is_blank(row[1:]) for row in rows) and width > 1
    for index, row in enumerate(rows):
        if is_blank(row) or (has_columns and is_blank(row[1:])):
            continue
        # Lines such as `Exported,2024-01-31` are narrow, and end with a blank line.
        if len(row) < width and _is_followed_by_a_gap(rows[index:], width):
            continue
        return index
    return 0


def _is_followed_by_a_gap(rows: list[list[str]], width: int) -> bool:
    return is_blank(next((row for row in rows if is_blank(row) or len(row) >= width), ["end"]))
