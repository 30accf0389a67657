"""Programs that builds need: the one on PATH if its version fits, else conda-forge's."""

import logging
import os
import re
import shutil
import sys
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from wiremark.errors import BuildError
from wiremark.system.cache import ensure, folder_for, is_complete
from wiremark.system.children import run_step

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Tool:
    program: str
    version_flag: str
    oldest: tuple[int, ...]
    conda_packages: tuple[str, ...]
    newest: tuple[int, ...] | None = None
    # Where the conda package puts the program.
    conda_bin: str = "bin"
    # The conda package whose versions are the program's, if that is not the first of them.
    conda_name: str | None = None

    def of_release(self, release: str | None) -> "Tool":
        """Narrowed to the versions that begin with `release`, such as 21 or 1.25."""
        if release is None:
            return self
        package, parts = (
            self.conda_name or self.conda_packages[0].partition("=")[0],
            _parts(release),
        )
        return replace(self, oldest=parts, newest=parts, conda_packages=(f"{package}={release}",))

    def fits(self, version: str) -> bool:
        parts = _parts(version)
        return parts >= self.oldest and (
            not self.newest or parts[: len(self.newest)] <= self.newest
        )


@dataclass(frozen=True)
class Installed:
    path: Path
    version: str
    from_conda: bool = False


# Generated code may not be newer than the protobuf runtimes that the codecs pin.
PROTOC = Tool("protoc", "--version", (30,), ("libprotobuf=7.35.1",), newest=(35,))
# These two must be of the same release as their runtimes.
THRIFT = Tool("thrift", "--version", (0, 22), ("thrift-compiler=0.22.0",), newest=(0, 22))
FLATC = Tool("flatc", "--version", (25, 2, 10), ("flatbuffers=25.2.10",), newest=(25, 2, 10))
IDL_COMPILERS = {tool.program: tool for tool in [PROTOC, THRIFT, FLATC]}


def find(tool: Tool) -> Installed | None:
    """The tool if it is at hand. Nothing is installed."""
    on_path = shutil.which(tool.program)
    if on_path and (version := _version(tool, Path(on_path))) and tool.fits(version):
        return Installed(Path(on_path).absolute(), version)
    prefix = _prefix(tool)
    program = prefix / tool.conda_bin / tool.program
    if is_complete(prefix) and (version := _version(tool, program)):
        return Installed(program, version, from_conda=True)
    return None


def require(tool: Tool) -> Installed:
    """The tool, installed into the cache if need be."""
    if found := find(tool):
        return found
    _install(_prefix(tool), tool.conda_packages, f"no suitable {tool.program} on PATH: ")
    if found := find(tool):
        return found
    raise BuildError(f"{tool.program} from conda-forge does not run on this machine")


def require_libraries(packages: tuple[str, ...]) -> Path:
    """The prefix that holds these conda-forge packages, installed into the cache if need be."""
    # An IDL compiler's package holds its library too, so the two share a prefix.
    same = (_prefix(tool) for tool in IDL_COMPILERS.values() if tool.conda_packages == packages)
    return _install(next(same, folder_for("toolchains", "libraries", packages)), packages)


def _install(prefix: Path, packages: tuple[str, ...], why: str = "") -> Path:
    def install(prefix: Path) -> None:
        listed = " ".join(packages)
        _log.warning("%sinstalling %s from conda-forge", why, listed)
        script = Path(__file__).with_name("conda_install.py")
        run_step(
            f"cannot install {listed} from conda-forge",
            [sys.executable, "-P", script, prefix, prefix.parent / "downloads", *packages],
        )

    return ensure(prefix, install)


def _prefix(tool: Tool) -> Path:
    return folder_for("toolchains", tool.program, tool.conda_packages)


@cache
def _version(tool: Tool, program: Path) -> str | None:
    try:
        # One from conda-forge may need its neighbours, as Maven needs java.
        search_path = os.pathsep.join([*os.get_exec_path(), str(program.parent)])
        printed = run_step(tool.program, [program, tool.version_flag], env={"PATH": search_path})
    except BuildError:
        return None
    # Launchers may first echo options from the environment, which hold numbers too.
    own = "\n".join(line for line in printed.splitlines() if "Picked up" not in line)
    match = re.search(r"\d+(\.\d+)*", own)
    return match[0] if match else None


def _parts(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split("."))
