"""rustfmt, which comes with the toolchain."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from wiremark.system.children import run_step
from wiremark.system.tools import Installed

STYLE = {"use_small_heuristics": "Max"}


def rustfmt(toolchain: Installed, files: Iterable[Path], *, check: bool = False) -> None:
    program = shutil.which("rustfmt", path=toolchain.path.parent) or "rustfmt"
    settings = ",".join(f"{name}={value}" for name, value in STYLE.items())
    options = ["--edition", "2024", "--config", settings, *(["--check"] if check else [])]
    run_step("rustfmt", [program, *options, *files])
