import csv
import io
import math
from pathlib import Path
from typing import get_type_hints

import msgspec
import pytest
from report.made_up import cell, large_run, results, shards

from wiremark.report.exports import spreadsheet
from wiremark.report.rows import Row, rows, rows_in_order
from wiremark.results.files import read_results
from wiremark.results.merge import merge

FIXTURES = sorted((Path(__file__).parents[1] / "results").glob("format-*.json"))
RELEASED_COLUMNS = (
    "dataset,language,codec,version,wire_format,operation,verdict,ranked,ns,ns_low,ns_high,ratio,"
    "ratio_low,ratio_high,standing,steady,alloc_bytes,bytes,gzip_bytes,zstd_bytes,stage,reason,"
    "path,expected,got,unsafe,unmaintained,"
)
BROKEN = cell("go/broken", size=None, verdict="failed", stage="build", reason="no compiler")


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_every_row_has_every_key_with_its_type(fixture):
    found = rows(read_results(fixture))
    assert found and msgspec.convert(found, list[Row]) == found
    assert {tuple(row) for row in found} == {tuple(get_type_hints(Row))}
    assert not any(isinstance(v, float) and math.isnan(v) for row in found for v in row.values())


def test_a_cell_with_no_times_is_one_row_with_none_for_them():
    encode, decode, broken = rows(results(cell("go/a", 100, 300, 50), BROKEN))
    assert (encode["operation"], encode["bytes"], encode["run"]) == ("encode", 50, 1)
    assert decode["ns"] == pytest.approx(300)
    assert [broken[key] for key in ("operation", "ns", "bytes")] == [None] * 3
    assert (broken["reason"], broken["ranked"]) == ("no compiler", False)


def test_each_row_has_its_own_run_and_machine():
    merged = merge(shards(large_run(4, languages=["go", "java"], rounds=3), 2))
    places = {(row["language"], row["run"], row["machine_cpu"]) for row in rows(merged)}
    assert places == {("go", 1, "CPU 1"), ("java", 2, "CPU 2")}


def test_the_first_hundred_rows_show_the_type_of_every_column():
    made = results(*(cell(f"go/c{number}", 100, 200) for number in range(60)), BROKEN)
    found = rows(made)
    assert "no compiler" in [row["reason"] for row in found[:100]]
    assert sorted(map(str, found)) == sorted(map(str, rows_in_order(made)))


def test_csv_keeps_its_released_columns_and_the_order_of_cells():
    made = results(*(cell(f"go/c{number}", 100, 200) for number in range(60)), BROKEN)
    text = spreadsheet.render(made)
    assert text.startswith(RELEASED_COLUMNS)
    last = list(csv.DictReader(io.StringIO(text)))[-1]
    assert (last["codec"], last["ns"], last["machine_cores"]) == ("go/broken", "", "8")
