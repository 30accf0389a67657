"""A worker that writes records for another, or reads what another wrote."""

import os
import shutil
import tempfile
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import asdict

from wiremark.errors import BuildError
from wiremark.languages.language import Launch
from wiremark.request.request import Request
from wiremark.results.compat import Outcome
from wiremark.results.verdicts import Stage
from wiremark.verify.machine_paths import without_folders
from wiremark.verify.redaction import REDACTED
from wiremark.workers.process import Worker, WorkerError, limits_for

Entry = TypeVar("Entry", bound=Outcome)
# What a codec keeps outside its messages, and a reader must have from the writer.
_SHARED_STATE = "*.shared.json"


class Peer:
    """It starts when it is first asked. After an error, the codec is set up afresh."""

    def __init__(self, launch: Launch, scratch: Path, data_bytes: int, request: Request) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=scratch))
        self._command, self._limits = launch.command, limits_for(data_bytes, request.timeout)
        self._worker: Worker | None = None
        self._is_set_up = False

    def write(self, records: Path, encoded: Path, *, shared_strings: bool = False) -> None:
        self.ask("load", "load", self._relative(records), int(shared_strings))
        self.ask("encode", "encode", self._relative(encoded))
        _copy_shared_state(self.folder, encoded.parent)

    def take_shared_state(self, folder: Path) -> None:
        if _copy_shared_state(folder, self.folder):
            self.forget()

    def read(self, encoded: Path) -> Path:
        """The file of what it decoded, in the marked form."""
        self.take_shared_state(encoded.parent)
        (self.folder / "returned").unlink(missing_ok=True)
        self.ask("decode", "decode", self._relative(encoded), "returned")
        return self.folder / "returned"

    def ask(self, stage: Stage, *words: object) -> dict[str, str]:
        if not self._worker:
            self._worker = Worker(self._command, self.folder, self.folder / "log", self._limits)
        try:
            if not self._is_set_up:
                self._worker.ask("load", "setup")
                self._is_set_up = True
            return self._worker.ask(stage, *words)
        except WorkerError as error:
            self.forget()
            if error.stage != stage:
                self.close()
            raise

    def forget(self) -> None:
        """The next command goes to a new instance of the codec."""
        self._is_set_up = False

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker, self._is_set_up = None, False

    def _relative(self, path: Path) -> str:
        # A command's words may hold no space, which the scratch folder's own path might.
        return os.path.relpath(path, self.folder)


def has_shared_state(folder: Path) -> bool:
    return any(folder.glob(_SHARED_STATE))


def _copy_shared_state(source: Path, target: Path) -> bool:
    files = [] if source == target else list(source.glob(_SHARED_STATE))
    for file in files:
        shutil.copy(file, target)
    return bool(files)


def failure(
    error: WorkerError | BuildError, request: Request, record: int | None = None
) -> Outcome:
    reason = str(error) if record is None else f"record {record}: {error}"
    return Outcome(
        verdict="failed",
        stage=error.stage if isinstance(error, WorkerError) else "build",
        reason=REDACTED if request.redact else without_folders(reason),
    )


def entry(kind: type[Entry], outcome: Outcome, **subject: Any) -> Entry:
    return kind(**asdict(outcome), **subject)
