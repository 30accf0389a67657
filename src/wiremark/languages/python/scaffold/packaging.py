"""The files that make a folder of modules a project that pip installs."""

import json
import re
from collections.abc import Iterable
from importlib.metadata import distributions
from pathlib import Path

from wiremark.codegen.source_text import text

CONSTRAINTS = "constraints.txt"
LOWEST_PYTHON = "3.11"

_BACKEND = "hatchling==1.33.0"
_IGNORED = [".venv/", "__pycache__/", ".pytest_cache/", ".ruff_cache/", "dist/"]


def installed(dependencies: Path) -> dict[str, str]:
    """The release of each package that the measured code runs with."""
    found = distributions(path=[str(dependencies)])
    return dict(sorted((re.sub(r"[-_.]+", "-", it.name).lower(), it.version) for it in found))


def packaging_files(
    name: str, requirements: list[str], releases: dict[str, str], shipped: Iterable[str]
) -> dict[str, str]:
    """`shipped` has the top-level packages and modules."""
    blocks = [
        ["[build-system]", f'requires = ["{_BACKEND}"]', 'build-backend = "hatchling.build"'],
        [
            "[project]",
            f'name = "{name.replace("_", "-")}"',
            'version = "0.1.0"',
            f'requires-python = ">={LOWEST_PYTHON}"',
            f"dependencies = {json.dumps(requirements)}",
        ],
        ["[tool.hatch.build.targets.wheel]", f"only-include = {json.dumps(sorted(shipped))}"],
        ["[tool.pytest.ini_options]", 'testpaths = ["tests"]'],
        ["[tool.ruff]", "line-length = 100", 'extend-exclude = ["*_pb2.py", "*_pb2.pyi"]'],
    ]
    files = {"pyproject.toml": text(blocks), ".gitignore": text([_IGNORED])}
    pins = [f"{package}=={release}" for package, release in releases.items()]
    return files if {*pins} <= {*requirements} else files | {CONSTRAINTS: text([pins])}
