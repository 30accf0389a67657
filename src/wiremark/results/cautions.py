"""Telling the files that are too old to say which libraries are unsafe or unmaintained."""

from pathlib import Path

import msgspec

from wiremark.results.files import RESULTS_FILE


class _WrittenFields(msgspec.Struct):
    cells: list[dict[str, msgspec.Raw]] = []


def predates_cautions(path: Path) -> bool:
    """Once read, a field that was never written looks like one that says there is no risk."""
    text = (path / RESULTS_FILE if path.is_dir() else path).read_text(encoding="utf-8-sig")
    return any(
        "unsafe" not in cell for cell in msgspec.json.decode(text, type=_WrittenFields).cells
    )
