"""Keeping a machine's paths out of files that people share."""

import re

_FOLDERS = re.compile(r"(?<![\w:/.<-])(?:file:/*)?/(?:[^\s/'\"]+/)+")
_LONGEST_REASON = 400


def shareable(text: str) -> str:
    """One short line, in which each absolute path is cut to its last part."""
    line = " ".join(_FOLDERS.sub("", text).split())
    return line if len(line) <= _LONGEST_REASON else line[: _LONGEST_REASON - 1] + "…"
