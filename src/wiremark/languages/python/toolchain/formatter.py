"""ruff, for the source that a user keeps."""

import sys
from collections.abc import Iterable
from pathlib import Path

from wiremark.system.cache import ensure, folder_for
from wiremark.system.children import run_step

_RUFF = "ruff==0.17.8"


def _install(folder: Path) -> None:
    install = ["install", "--quiet", "--no-user", "--no-input", "--target", folder, _RUFF]
    run_step(f"cannot fetch {_RUFF}", [sys.executable, "-m", "pip", *install])


def format_project(folder: Path, files: Iterable[str]) -> None:
    """By the folder's pyproject.toml. It also sorts imports, and drops those that are unused."""
    ruff = ensure(folder_for("dependencies", "ruff", _RUFF), _install) / "bin" / "ruff"
    named = ["--no-cache", "--", *files]
    run_step("ruff", [ruff, "check", "--fix-only", "--select", "F401,I", *named], cwd=folder)
    run_step("ruff", [ruff, "format", *named], cwd=folder)
