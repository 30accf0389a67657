"""Other people's files, which are read where they lie and are not part of the project."""

import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("WIREMARK_TEST_DATA", Path(__file__).parents[2] / "shared"))


def shared_file(relative):
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"{relative} is not at hand; set WIREMARK_TEST_DATA")
    return path
