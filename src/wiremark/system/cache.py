"""Folders that are filled once, found again by content, and safe to share between runs."""

import atexit
import glob
import hashlib
import json
import os
import shutil
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from wiremark.errors import InputError
from wiremark.system.scratch import scratch_folder, sweep

# It holds the folder's size, and was modified when the folder was last used.
COMPLETE = ".complete"
_LEASES = "leases"


def cache_root() -> Path:
    chosen = os.environ.get("WIREMARK_CACHE")
    try:
        if not chosen:
            return user_cache_path("wiremark")
        # Path.resolve would raise for a loop of links, which `cache_lock` reports.
        return Path(os.path.realpath(Path(chosen).expanduser()))
    except RuntimeError as error:
        raise InputError(
            f"cannot find the home folder for the cache, {chosen or '~'}; "
            "set WIREMARK_CACHE to a full path"
        ) from error


def cache_lock(name: str) -> FileLock:
    folder = cache_root() / "locks"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"cannot use {cache_root()} as the cache ({error.strerror}); set WIREMARK_CACHE"
        ) from error
    return FileLock(folder / f"{name}.lock")


def folder_for(area: str, label: str, content: object) -> Path:
    """Where the thing made from `content` (any JSON value) lives, whether or not it is there."""
    return cache_root() / area / f"{label}-{digest_of(content)}"


def digest_of(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def is_complete(folder: Path) -> bool:
    return (folder / COMPLETE).exists()


def ensure(folder: Path, fill: Callable[[Path], None]) -> Path:
    """Fill the folder unless that was done. One that a killed run left half full is redone."""
    with cache_lock(folder.name):
        LEASE.add(folder.name)
        if is_complete(folder):
            # It may be another user's, in a cache that they share.
            with suppress(PermissionError):
                (folder / COMPLETE).touch()
        else:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            fill(folder)
            (folder / COMPLETE).write_text(str(size_on_disk(folder)))
    return folder


def size_on_disk(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                total += os.lstat(f"{parent}/{name}").st_size
    return total


class _Lease:
    """The folders that this process uses, which no run may drop. It ends with the process."""

    def __init__(self) -> None:
        self._lock, self._resources = threading.Lock(), ExitStack()
        self._folders: dict[Path, Path] = {}
        atexit.register(self.release)

    def add(self, name: str) -> None:
        with self._lock:
            leases = cache_root() / _LEASES
            # The user may have emptied the cache meanwhile.
            if not (leases in self._folders and self._folders[leases].exists()):
                leases.mkdir(exist_ok=True)
                self._folders[leases] = self._resources.enter_context(scratch_folder(leases))
            (self._folders[leases] / name).touch()

    def release(self) -> None:
        with self._lock:
            self._resources.close()
            self._folders.clear()


LEASE = _Lease()


def is_leased(name: str) -> bool:
    """By any live process. It stays so, or not, while the lock of that name is held."""
    leases = cache_root() / _LEASES
    sweep(leases)
    # Another user's lease cannot be read, and may hold anything.
    return any(
        not os.access(each, os.R_OK) or any(each.glob(f"*/{glob.escape(name)}"))
        for each in leases.glob("*")
        if each.is_dir()
    )
