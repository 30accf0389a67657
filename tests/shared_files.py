"""Other people's files, which are read where they lie and are not part of the project."""

import json
import os
import re
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("WIREMARK_TEST_DATA", Path(__file__).parents[2] / "shared"))


def shared_file(relative):
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"{relative} is not at hand; set WIREMARK_TEST_DATA")
    return path


def listed_files():
    """The path, the --select and the number of records of each file that is at hand."""
    if (cases := SHARED / "cases/cases.json").exists():
        for case in json.loads(cases.read_text("utf-8")):
            yield f"cases/{case['file']}", case["select"], case["records"]
    if (sources := SHARED / "samples/SOURCES.md").exists():
        row = r"(?m)^\| `(.+?)` .* \| (?:none|`(\w+)`) \| (\d+) "
        for name, select, count in re.findall(row, sources.read_text("utf-8")):
            yield f"samples/{name}", select or None, int(count)
