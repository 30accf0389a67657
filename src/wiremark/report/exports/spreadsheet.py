"""CSV: a row for each dataset, codec and operation."""

import csv
import io
import re

from wiremark.report.layout import printable
from wiremark.report.rows import Row, rows_in_order
from wiremark.results.model import Results

# Where the decimal mark is a comma, a spreadsheet starts a cell at a semicolon too.
_BEFORE_A_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-=+@－＝＋＠])""")


def render(results: Results) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(Row.__annotations__), lineterminator="\n")
    writer.writeheader()
    for row in rows_in_order(results):
        writer.writerow({key: _shown(value) for key, value in row.items()})
    return text.getvalue()


def _shown(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return _BEFORE_A_FORMULA.sub("'", printable(value))
    return round(value, 4) if isinstance(value, float) else value
