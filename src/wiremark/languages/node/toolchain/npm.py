"""Installing packages through npm, from the user's registry or from a checkout."""

import json
import os
import re
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from wiremark.errors import BuildError
from wiremark.languages.checkouts import CheckoutRules, beside, reachable
from wiremark.languages.codec import Codec
from wiremark.system import tools
from wiremark.system.cache import ensure, folder_for
from wiremark.system.children import run_step

_CONDA_PACKAGES = ("nodejs=24",)
NODE = tools.Tool("node", "--version", (20, 19), _CONDA_PACKAGES)
NPM = tools.Tool("npm", "--version", (9,), _CONDA_PACKAGES)

_MANIFEST = "package.json"
_SPECIFIER = re.compile(
    r"(?P<name>(?:@[\w.-]+/)?[\w.-]+@)?(?P<url>file:(?://)?)?(?P<path>.*)", re.S
)
# The first of these that a checkout has makes what it publishes from its sources.
_BUILD_SCRIPTS = ("build", "prepack", "prepare")
# Native addons come prebuilt, as optional dependencies.
_INSTALL = ["install", "--ignore-scripts", "--include=optional", "--no-audit"]


class NodeCheckouts(CheckoutRules):
    def path_in(self, dependency: str) -> str | None:
        match = _specifier(dependency)
        path = match["path"]
        if match["url"]:
            return unquote(path)
        is_archive = path.endswith((".tgz", ".tar.gz")) and ":" not in path
        return path if is_archive else super().path_in(path)

    def parts(self, path: Path) -> Iterable[Path]:
        def linked(package: Path) -> list[Path]:
            manifest = _manifest(package)
            wanted = manifest.get("dependencies", {}) | manifest.get("devDependencies", {})
            neighbours = list(filter(None, map(self.path_in, wanted.values())))
            # From the copy, such a path would lead the build back into the user's own folder.
            if any(each.startswith(("/", "~")) for each in neighbours):
                raise BuildError(f"{package / _MANIFEST}: its `file:` paths must be relative")
            return [beside(package, each) for each in neighbours]

        return reachable(path, linked)

    def needs_ignored_files(self, path: Path) -> bool:
        # What it runs may have been built by other means, into a folder that git ignores.
        return _build_script(path) is None


def install_dependencies(codec: Codec, node: tools.Installed, folder: Path) -> None:
    for copy in codec.copies.values():
        if copy.is_dir() and not (copy / _MANIFEST).is_file():
            raise BuildError(f"{codec.path}: there is no {_MANIFEST} in {copy}")
    packages = {each for copy in codec.copies.values() for each in NodeCheckouts().parts(copy)}
    for package in sorted(packages):
        _build(package, node)
    specifiers = [
        f"{_specifier(each)['name'] or ''}file:{codec.copies[each]}"
        if each in codec.copies
        else each
        for each in codec.dependencies
    ]
    install_packages(specifiers, node, folder)


def install_packages(packages: Sequence[str], node: tools.Installed, folder: Path) -> None:
    """Put the packages in the folder's node_modules, running none of their scripts."""
    (folder / _MANIFEST).write_text("{}", encoding="utf-8")
    # A folder is then packed as for publishing, and gets its own dependencies.
    flags = ["--prefix", folder, "--no-package-lock", "--install-links"]
    _npm(f"cannot fetch {', '.join(packages)}", [*_INSTALL, *flags, "--", *packages], node, folder)


def lock_file(packages: Sequence[str], node: tools.Installed) -> dict[str, Any]:
    """A package-lock.json for exact versions of the packages. It names no registry."""

    def resolve(folder: Path) -> None:
        (folder / _MANIFEST).write_text("{}", encoding="utf-8")
        flags = ["--package-lock-only", "--package-lock", "--omit-lockfile-registry-resolved"]
        arguments = [*_INSTALL, *flags, "--save-exact", "--prefix", folder, "--", *packages]
        _npm(f"cannot resolve {', '.join(packages)}", arguments, node, folder)

    folder = ensure(folder_for("dependencies", "node-lock", packages), resolve)
    return dict(json.loads((folder / "package-lock.json").read_bytes()))


def cached_package(pinned: str, node: tools.Installed) -> Path:
    """The folder of a tool, given as `name@version`."""
    name = pinned.rpartition("@")[0]
    folder = folder_for("dependencies", name, pinned)
    return ensure(folder, lambda to: install_packages([pinned], node, to)) / "node_modules" / name


def _build(copy: Path, node: tools.Installed) -> None:
    if script := _build_script(copy):
        tools_too = [*_INSTALL, "--include=dev", "--prefix", copy]
        _npm("cannot fetch what the checkout's build needs", tools_too, node, copy)
        _npm(f"npm run {script}", ["run", "--prefix", copy, script], node, copy)
        # Before release 11, npm runs `prepare` to pack a folder in spite of --ignore-scripts.
        (copy / _MANIFEST).write_text(json.dumps(_manifest(copy) | {"scripts": {}}))
    if copy.is_dir():
        # Or npm would leave out of the package what a build made, as git does.
        (copy / ".gitignore").unlink(missing_ok=True)


def _npm(what: str, arguments: Sequence[object], node: tools.Installed, folder: Path) -> None:
    npm = shutil.which(NPM.program, path=node.path.parent) or tools.require(NPM).path
    search_path = os.pathsep.join([str(node.path.parent), *os.get_exec_path()])
    run_step(what, [npm, *arguments], cwd=folder, env={"PATH": search_path})


def _build_script(package: Path) -> str | None:
    scripts = _manifest(package).get("scripts", {})
    return next((name for name in _BUILD_SCRIPTS if name in scripts), None)


def _manifest(package: Path) -> dict[str, Any]:
    if not (file := package / _MANIFEST).is_file():
        return {}
    try:
        return dict(json.loads(file.read_bytes()))
    except (ValueError, TypeError) as error:
        raise BuildError(f"{file}: {error}") from error


def _specifier(dependency: str) -> re.Match[str]:
    match = _SPECIFIER.fullmatch(dependency)
    assert match
    return match
