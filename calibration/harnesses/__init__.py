"""Each language's usual harness, timing a codec that wiremark built. A module for each language."""

import importlib
import shutil
from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar

from wiremark.languages.language import Build
from wiremark.system.children import run_step

REFERENCES = Path(__file__).parents[1] / "references"


class Harness(ABC):
    name: ClassVar[str]
    # The codecs that it is compared on.
    codecs: ClassVar[tuple[str, ...]]

    def __init__(self, build: Build, record: Path, folder: Path) -> None:
        self.build, self.record, self.folder = build, record, folder
        shutil.copytree(build.folder, folder)
        self.prepare()

    def run(self, *command: object, **env: str) -> str:
        return run_step(
            self.name, command, cwd=self.folder, env={"RECORD": str(self.record), **env}
        )

    @abstractmethod
    def prepare(self) -> None: ...

    @abstractmethod
    def time(self, operation: str) -> float:
        """Nanoseconds an operation, in one fresh process."""


def harness_for(language: str) -> type[Harness]:
    found: type[Harness] = importlib.import_module(f"{__name__}.{language}").HARNESS
    return found
