"""Keeping the cache's builds within a size, by dropping those that were used longest ago."""

import os
import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import Timeout

from wiremark.errors import InputError
from wiremark.system.cache import COMPLETE, LEASE, cache_lock, cache_root, is_leased, size_on_disk

LIMIT_VARIABLE = "WIREMARK_CACHE_LIMIT"

_DEFAULT_LIMIT = "2GB"
_SIZE = re.compile(r"\s*(\d{1,12}(?:\.\d+)?)\s*([MGT])B?\s*", re.ASCII | re.IGNORECASE)
_UNITS = {"M": 10**6, "G": 10**9, "T": 10**12}
# Only what wiremark named so is ever removed, whatever else the user keeps there.
_OURS = re.compile(r".+-[0-9a-f]{16}")

_runs: set[object] = set()
_runs_lock = threading.Lock()


class _Entry(NamedTuple):
    last_used: float
    size: int
    # The first has the mark of being complete.
    folders: tuple[Path, ...]


def size_limit() -> int:
    typed = os.environ.get(LIMIT_VARIABLE) or _DEFAULT_LIMIT
    if not (match := _SIZE.fullmatch(typed)):
        raise InputError(f"{LIMIT_VARIABLE}: {typed!r} is not a size such as 500MB or 10GB")
    return round(float(match[1]) * _UNITS[match[2].upper()])


def size_of_builds() -> int:
    return sum(each.size for each in _entries())


@contextmanager
def pruning_afterwards() -> Iterator[None]:
    """Around a run, whose own builds stay even if they alone are over the limit."""
    limit, run = size_limit(), object()
    with _runs_lock:
        _runs.add(run)
    try:
        yield
        prune(limit)
    finally:
        with _runs_lock:
            _runs.remove(run)
            if not _runs:
                LEASE.release()


def prune(limit: int) -> None:
    entries = sorted(_entries())
    excess = sum(each.size for each in entries) - limit
    for entry in entries:
        if excess > 0 and _drop(entry):
            excess -= entry.size


def _drop(entry: _Entry) -> bool:
    name = entry.folders[0].name
    with suppress(Timeout, OSError), cache_lock(name).acquire(blocking=False):
        if not is_leased(name):
            # The mark goes first, so that a part of a folder never passes for the whole.
            (entry.folders[0] / COMPLETE).unlink(missing_ok=True)
            for folder in entry.folders:
                shutil.rmtree(folder, ignore_errors=True)
            return True
    return False


def _entries() -> Iterator[_Entry]:
    """Builds, and each copy of a checkout with what was fetched for it. Neither is used again
    once its schema or its source has changed, unlike a release of a library."""
    root = cache_root()
    groups: list[tuple[Path, ...]] = [(each,) for each in root.glob("builds/*")]
    groups += [(root / "dependencies" / each.name, each) for each in root.glob("checkouts/*")]
    for folders in groups:
        if _OURS.fullmatch(folders[0].name):
            # Another run may be dropping it.
            with suppress(OSError):
                yield _described(folders)


def _described(folders: tuple[Path, ...]) -> _Entry:
    first, *others = folders
    mark = first / COMPLETE
    written = mark.read_text() if mark.exists() else ""
    size = int(written) if written.isdecimal() else size_on_disk(first)
    used = (mark if mark.exists() else folders[-1]).stat().st_mtime
    return _Entry(used, size + sum(map(size_on_disk, others)), folders)
