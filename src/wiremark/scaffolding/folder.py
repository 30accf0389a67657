"""Changing the user's folder: all at once or not at all, and only the files that are ours."""

import hashlib
import os
import stat
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from wiremark.errors import InputError
from wiremark.system.children import interrupts_deferred
from wiremark.system.writing import write_new, write_whole

_PATHS_SHOWN = 12


@dataclass(frozen=True)
class File:
    content: bytes
    is_executable: bool = False

    @property
    def digest(self) -> str:
        # Git may check a file out with other line ends, which is no edit.
        return hashlib.sha256(self.content.replace(b"\r\n", b"\n")).hexdigest()[:32]


def is_inside(name: str) -> bool:
    path = PurePosixPath(name)
    return (
        bool(path.parts) and not path.is_absolute() and ".." not in path.parts and "\0" not in name
    )


def files_under(folder: Path) -> dict[str, File]:
    paths = sorted(each for each in folder.rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): _read(each) for each in paths}


def planned(
    folder: Path, wanted: Mapping[str, File | None], ours: Mapping[str, str]
) -> dict[str, File | None]:
    """The files to write, and with None those to remove. `ours` has the last run's digests."""
    plan, causes = {}, dict[str, None]()
    for name, file in wanted.items():
        is_settled = bool(file and file.digest == ours.get(name))
        if obstacle := _obstacle(folder, name):
            if not is_settled:
                causes[obstacle] = None
            continue
        found = _read(folder / name).digest if (folder / name).exists() else None
        if found == (file and file.digest) or (found and is_settled):
            continue
        if found in (None, ours.get(name)):
            plan[name] = file
        else:
            why = "was edited" if name in ours else "was not written by `wiremark scaffold`"
            causes[f"{name} {why}"] = None
    if causes:
        more = len(causes) - _PATHS_SHOWN
        lines = [*list(causes)[:_PATHS_SHOWN], *[f"and {more:,} more"] * (more > 0)]
        raise InputError(
            "\n  ".join([f"these must change in {folder}, so nothing was written:", *lines])
            + "\nMove them away and run this again, or give another -o."
        )
    return plan


def carry_out(folder: Path, plan: Mapping[str, File | None]) -> None:
    """After an error or Ctrl-C, every step is taken back."""
    undo: list[Callable[[], object]] = []
    try:
        for name, file in plan.items():
            with interrupts_deferred():
                _change(folder / name, file, undo)
    except BaseException:
        with interrupts_deferred():
            for step in reversed(undo):
                with suppress(OSError):
                    step()
        raise
    for name in (name for name, file in plan.items() if file is None):
        for parent in PurePosixPath(name).parents[:-1]:
            with suppress(OSError):
                (folder / parent).rmdir()


def _read(path: Path) -> File:
    return File(path.read_bytes(), bool(path.stat().st_mode & stat.S_IXUSR))


def _obstacle(folder: Path, name: str) -> str | None:
    own = PurePosixPath(name)
    for part in (*reversed(own.parents[:-1]), own):
        path = folder / part
        if path.is_symlink():
            return f"{part} is a link, and none is followed"
        if path.exists() and not (path.is_file() if part == own else path.is_dir()):
            return f"{part} is in the way"
    return None


def _change(path: Path, file: File | None, undo: list[Callable[[], object]]) -> None:
    for parent in reversed([each for each in path.parents if not os.path.lexists(each)]):
        parent.mkdir()
        undo.append(parent.rmdir)
    earlier = _read(path) if path.exists() else None
    if file and earlier:
        write_whole(path, file.content)
        undo.append(partial(write_whole, path, earlier.content))
    elif file:
        _create(path, file)
        undo.append(path.unlink)
    elif earlier:
        path.unlink()
        undo.append(partial(_create, path, earlier))


def _create(path: Path, file: File) -> None:
    write_new(path, file.content)
    if file.is_executable:
        mode = stat.S_IMODE(path.stat().st_mode)
        # Whoever may read it may run it. Some file systems have no such bits.
        with suppress(OSError):
            path.chmod(mode | (mode & 0o444) >> 2)
