"""The parts of a .NET installation: its SDK, its runtimes and its compiler."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from wiremark.errors import BuildError
from wiremark.system.children import run_step
from wiremark.system.tools import Installed, Tool, require

DOTNET = Tool("dotnet", "--version", (10,), ("dotnet-sdk=10",), conda_bin="lib/dotnet")
FRAMEWORK = "Microsoft.NETCore.App"
# What a Release build passes, but for its debugging symbols.
COMPILER_FLAGS = ["-optimize+", "-debug-"]
# No telemetry, banner, first-run set-up or server that outlives a command.
SDK_ENVIRONMENT = {
    "DOTNET_CLI_TELEMETRY_OPTOUT": "true",
    "DOTNET_NOLOGO": "true",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "true",
    "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false",
    "DOTNET_ADD_GLOBAL_TOOLS_TO_PATH": "false",
    "DOTNET_CLI_USE_MSBUILD_SERVER": "false",
    "MSBUILDDISABLENODEREUSE": "1",
    "DOTNET_EnableDiagnostics": "0",
    # A tool that runs for seconds gains nothing from a profile, or from a heap for each core.
    "DOTNET_TieredPGO": "0",
    "DOTNET_gcServer": "0",
}
_LISTED = re.compile(rf"^(?:{re.escape(FRAMEWORK)} )?(\d\S*) \[(.+)\]$", re.MULTILINE)


@dataclass(frozen=True)
class Runtime:
    host: Path
    major: int
    folder: Path


class Sdk:
    def __init__(self, toolchain: Installed) -> None:
        self.host = toolchain.path
        self.major = toolchain.version.partition(".")[0]
        folder = _installed(self.host, "--list-sdks", toolchain.version)
        if folder is None:
            raise BuildError(f"dotnet does not list its SDK {toolchain.version}")
        self.folder = folder

    def runtime(self, release: str | None = None) -> Runtime:
        """The runtime of a major release, by default the SDK's; installed if need be."""
        release = release or self.major
        if not release.isdecimal():
            raise BuildError(f"{FRAMEWORK}@{release}: give a major release, such as 8")
        host, major = self.host, int(release)
        if not _installed(host, "--list-runtimes", release):
            package = f"dotnet-runtime={major}"
            alone = Tool("dotnet", "--list-runtimes", (major,), (package,), (major,), "lib/dotnet")
            host = require(alone).path
        folder = _installed(host, "--list-runtimes", release)
        assert folder
        return Runtime(host, major, folder)

    def generator(self, name: str, runtime: Runtime) -> Path:
        """One of the source generators that come with the framework."""
        pack = self._targeting_pack(runtime)
        if pack and (path := pack / "analyzers/dotnet/cs" / f"{name}.dll").is_file():
            return path
        raise BuildError(f"the SDK has no source generator {name} for .NET {runtime.major}")

    def compile(
        self,
        output: Path,
        runtime: Runtime,
        *,
        libraries: Sequence[Path] = (),
        analyzers: Sequence[Path] = (),
        environment: Mapping[str, str] | None = None,
        target: str = "exe",
    ) -> None:
        """Compile every source under the output's folder."""
        folder, pack = output.parent, self._targeting_pack(runtime)
        # An older runtime comes without reference assemblies, but its own serve as well.
        framework = pack.glob("ref/*/*.dll") if pack else runtime.folder.glob("*.dll")
        arguments = [
            *("-nologo", "-nostdlib", "-warn:0", "-unsafe", "-codepage:65001", *COMPILER_FLAGS),
            *(f"-target:{target}", f"-out:{output.name}", "-nullable:annotations"),
            # As MSBuild does. A source generator may write slower code for an older runtime.
            *(f"-define:NET{major}_0_OR_GREATER" for major in range(5, runtime.major + 1)),
            *(f'-reference:"{path}"' for path in [*sorted(framework), *libraries]),
            *(f'-analyzer:"{path}"' for path in analyzers),
            *(f'"{path.relative_to(folder)}"' for path in sorted(folder.rglob("*.cs"))),
        ]
        (folder / "csc.rsp").write_text("\n".join(arguments), encoding="utf-8")
        run_step(
            "csc",
            [self.host, self.folder / "Roslyn/bincore/csc.dll", "-noconfig", "@csc.rsp"],
            cwd=folder,
            env={**SDK_ENVIRONMENT, **(environment or {})},
        )

    def _targeting_pack(self, runtime: Runtime) -> Path | None:
        packs = self.folder.parents[1].glob(f"packs/{FRAMEWORK}.Ref/{runtime.major}.*")
        return max(packs, key=lambda pack: [*map(int, re.findall(r"\d+", pack.name))], default=None)


def format_whitespace(host: Path, folder: Path, *, only_check: bool = False) -> None:
    """The part of the SDK's formatter that needs no restore. It leaves generated files alone."""
    mode = ["--verify-no-changes"] if only_check else []
    command = [host, "format", "whitespace", folder, "--folder", *mode]
    run_step("dotnet format", command, env=SDK_ENVIRONMENT)


def _installed(host: Path, listing: str, release: str) -> Path | None:
    """The folder of the newest SDK or runtime of a release."""
    found = [
        Path(folder, version)
        for version, folder in _listed(host, listing)
        if re.match(rf"{re.escape(release)}\b", version)
    ]
    return found[-1] if found else None


@cache
def _listed(host: Path, listing: str) -> list[tuple[str, str]]:
    return _LISTED.findall(run_step("dotnet", [host, listing], env=SDK_ENVIRONMENT))
