"""Reading results.json, and the folder that a run writes."""

import itertools
import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from filelock import Timeout

from wiremark.errors import InputError
from wiremark.results.model import FORMAT, Results
from wiremark.system.cache import cache_lock, folder_for

RESULTS_FILE = "results.json"
REPORT_FILE = "report.html"
SUMMARY_FILE = "summary.md"
AGAINST_FOLDER = "against"
BYTES_FOLDER = "bytes"
LOGS_FOLDER = "worker-logs"

_WRITTEN = (AGAINST_FOLDER, SUMMARY_FILE, BYTES_FOLDER, LOGS_FOLDER, REPORT_FILE, RESULTS_FILE)
_RUNS_FOLDER = Path("wiremark-results")
_log = logging.getLogger(__name__)


class _Envelope(msgspec.Struct):
    format: str


def read_results(path: Path) -> Results:
    file = path / RESULTS_FILE if path.is_dir() else path
    try:
        text = file.read_text(encoding="utf-8-sig")
        if (found := msgspec.json.decode(text, type=_Envelope).format) != FORMAT:
            raise InputError(f"{file} has the format {found!r}; this release reads {FORMAT}")
        return msgspec.json.decode(text, type=Results)
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{file} is not a wiremark results file: {error}") from error


def write_results(results: Results, folder: Path) -> None:
    """A reader sees the earlier file or the new one, never a part."""
    partial = folder / f".{RESULTS_FILE}.partial"
    with partial.open("wb") as file:
        file.write(msgspec.json.encode(results) + b"\n")
        file.flush()
        os.fsync(file.fileno())
    partial.replace(folder / RESULTS_FILE)


@contextmanager
def results_folder(chosen: Path | None, *, keep_earlier: bool = False) -> Iterator[Path]:
    """A folder that this run alone writes to. An earlier run's files there are moved aside."""
    try:
        folder = chosen or _new_folder(_RUNS_FOLDER, time.strftime("%Y%m%d-%H%M%S"))
        folder.mkdir(parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise InputError(f"cannot write to {folder}: permission denied")
    except OSError as error:
        raise InputError(f"cannot make the folder {error.filename}: {error.strerror}") from error
    lock = cache_lock(folder_for("output", "output", str(folder.resolve())).name)
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise InputError(f"another run is writing to {folder}; choose another -o") from error
    try:
        if not keep_earlier:
            _move_earlier_run(folder)
        yield folder
    finally:
        lock.release()


def latest_folder() -> Path:
    """Of the runs that were given no folder."""
    if not (files := list(_RUNS_FOLDER.glob(f"*/{RESULTS_FILE}"))):
        raise InputError(f"--resume: ./{_RUNS_FOLDER} holds no run; name its folder with -o")
    return max(files, key=lambda file: file.stat().st_mtime).parent


def _move_earlier_run(folder: Path) -> None:
    files = [folder / name for name in (RESULTS_FILE, REPORT_FILE) if (folder / name).exists()]
    if not files:
        return
    written = time.localtime(files[0].stat().st_mtime)
    aside = _new_folder(folder / "earlier", time.strftime("%Y%m%d-%H%M%S", written))
    for name in _WRITTEN:
        if (folder / name).exists():
            (folder / name).rename(aside / name)
    _log.warning("%s held an earlier run, which is now in %s", folder, aside)


def _new_folder(parent: Path, name: str) -> Path:
    parent.mkdir(parents=True, exist_ok=True)
    suffixes = itertools.count(2)
    folder = parent / name
    while True:
        try:
            folder.mkdir()
        except FileExistsError:
            folder = parent / f"{name}-{next(suffixes)}"
        else:
            return folder
