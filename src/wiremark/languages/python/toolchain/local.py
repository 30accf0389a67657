"""Checkouts as pip spells them: `../lib`, `../lib[extra]`, `lib @ file:///...`, or an archive.

A module or a package with no project around it is a checkout too, which pip cannot install.
"""

import re
import shutil
from pathlib import Path
from typing import ClassVar
from urllib.parse import unquote

from wiremark.errors import BuildError
from wiremark.languages.checkouts import CheckoutRules, beside
from wiremark.languages.codec import Codec

_EXTRAS = r"\[[\w\s,.-]*\]"
_REQUIREMENT = re.compile(
    rf"(?:-e\s+|[\w.-]+(?P<before>{_EXTRAS})?\s*@\s*)?(?P<url>file:(?://(?:localhost)?)?)?"
    rf"(?P<path>.+?)(?P<after>{_EXTRAS})?(?P<marker>\s*;.*)?",
    re.DOTALL,
)
_SUBDIRECTORY = re.compile(r"#(?:.*\bsubdirectory=([^&]*))?.*")
_ARCHIVES = (".whl", ".tar.gz", ".zip")
_PROJECT_FILES = ("pyproject.toml", "setup.py")


class PythonCheckouts(CheckoutRules):
    products: ClassVar = dict.fromkeys(_PROJECT_FILES, ("build", "dist"))

    def path_in(self, dependency: str) -> str | None:
        if not (match := _REQUIREMENT.fullmatch(dependency)):
            return None
        path = match["path"]
        if match["url"]:
            return unquote(_SUBDIRECTORY.sub(r"/\1", path))
        is_path = super().path_in(path) or "/" in path or path.endswith(_ARCHIVES)
        return path if is_path and "://" not in path else None


def requirements(codec: Codec) -> list[str]:
    """What pip installs."""
    return [
        _of_copy(each, codec.copies[each]) if each in codec.copies else each
        for each in codec.dependencies
        if not (each in codec.copies and _is_bare_source(codec.copies[each]))
    ]


def place_bare_sources(codec: Codec, folder: Path) -> list[Path]:
    """Puts each module or package where it is imported by its own name, and gives those places."""
    placed = []
    for dependency, copy in codec.copies.items():
        if _is_bare_source(copy):
            written = PythonCheckouts().path_in(dependency)
            assert written
            placed.append(place := folder / beside(codec.path.parent, written).name)
            if place.exists():
                raise BuildError(f"{codec.path}: another dependency is named {place.name} too")
            (shutil.copytree if copy.is_dir() else shutil.copy)(copy, place)
    return placed


def _is_bare_source(path: Path) -> bool:
    if not path.is_dir():
        return path.suffix == ".py"
    is_project = any((path / name).exists() for name in _PROJECT_FILES)
    return not is_project and any(path.glob("*.py"))


def version_environment(codec: Codec) -> dict[str, str]:
    """For build backends that would ask git for the version, which a copy cannot tell them."""
    names = ("SETUPTOOLS_SCM_PRETEND_VERSION", "PDM_BUILD_SCM_VERSION")
    # Later than any release, so that it meets the lower bounds of packages that need it.
    return dict.fromkeys(names, "9999") if codec.copies else {}


def _of_copy(dependency: str, copy: Path) -> str:
    match = _REQUIREMENT.fullmatch(dependency)
    assert match
    return f"{copy}{match['before'] or match['after'] or ''}{match['marker'] or ''}"
