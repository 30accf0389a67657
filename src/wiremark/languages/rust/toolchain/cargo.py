"""Running cargo. Every build shares one target folder, so a crate is compiled once for them all."""

import os
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from wiremark.codegen.source_text import text
from wiremark.languages.codec import UNANNOTATED, Codec, Header
from wiremark.languages.language import type_settings
from wiremark.languages.rust.emit.plain import TypeSettings
from wiremark.languages.rust.emit.syntax import literal
from wiremark.languages.rust.toolchain.local import dependency_lines, patch_lines
from wiremark.system.cache import cache_lock, folder_for
from wiremark.system.children import run_step
from wiremark.system.tools import Installed, Tool

CARGO = Tool("cargo", "--version", (1, 89), ("rust=1.95",))

_PACKAGE = "adapter"
# LLVM's time for serde's derived reader grows faster than the square of a struct's width.
_BUILD_SECONDS = 3600
# With more than one unit, what is inlined depends on where the compiler happened to cut the crate.
TUNING = ["opt-level=3", "codegen-units=1", "lto=false"]
# The defaults, stated so that no cargo configuration changes a result without a trace.
_DEFAULTS = ["debug-assertions=false", "overflow-checks=false", 'panic="unwind"']
# The crates of the logical types.
LOGICAL_CRATES = {"chrono": "0.4.46", "rust_decimal": "1.43.0", "uuid": "1.30.0"}
# rust_decimal turns this feature on. With it always on, no other crate is compiled both ways.
_NUM_TRAITS = 'num-traits = { version = "0.2", default-features = false, features = ["i128"] }'


def flags(header: Header) -> list[str]:
    """How the worker is compiled, for the record."""
    return ["--release", *TUNING, *rustc_flags_of(header)]


def rustc_flags_of(header: Header) -> list[str]:
    return header.build_environment.get("RUSTFLAGS", "").split()


def manifest(codec: Codec, library: Path, features: Sequence[str] = ()) -> str:
    # A codec and its partner may both name a crate.
    by_crate = {line.partition("=")[0].strip(): line for line in reversed(dependency_lines(codec))}
    worker = f"wiremark = {{ path = {literal(str(library))} }}"
    added, enabled = _for_logical_types(codec.header, by_crate, in_use="logical" in features)
    default = f"default = [{', '.join(map(literal, [*features, *enabled]))}]"
    return text(
        [
            ["[package]", f'name = "{_PACKAGE}"', 'version = "0.0.0"', 'edition = "2024"'],
            ["[[bin]]", 'name = "worker"', 'path = "main.rs"'],
            ["[features]", default, *(f"{name} = []" for name in features)],
            ["[dependencies]", worker, *by_crate.values(), *added],
            ["[patch.crates-io]", *patch_lines(codec)] if codec.copies else [],
            # A workspace above the cache must not capture the package.
            ["[workspace]"],
        ]
    )


def _for_logical_types(
    header: Header, dependencies: Iterable[str], *, in_use: bool
) -> tuple[list[str], list[str]]:
    """The dependencies to add, and the features to turn on. A codec's own line for a crate wins."""
    if not header.takes_logical_types:
        return [], []
    named = {key.partition(".")[0] for key in dependencies}
    crates = {name: version for name, version in LOGICAL_CRATES.items() if name not in named}
    # As optional ones they are in the lock file, but are compiled only for a schema that has use.
    lines = [
        f'{name} = {{ version = "={version}", default-features = false, optional = true }}'
        for name, version in crates.items()
    ]
    lines += [] if named & {"num-traits", "num_traits"} else [_NUM_TRAITS]
    present = named.union(crates if in_use else ())
    asked = type_settings(header, TypeSettings).features
    return lines, [*sorted(present - named), *(f for f in asked if f.partition("/")[0] in present)]


def build(what: str, folder: Path, toolchain: Installed, header: Header) -> Path:
    """Build the package in a folder, and give its program, which is put there too."""
    target = folder_for("dependencies", "rust-target", toolchain.version)
    profile = [f"--config=profile.release.{setting}" for setting in (*TUNING, *_DEFAULTS)]
    options = ["--quiet", "--release", "--target-dir", target, *profile]
    environment = _environment(toolchain, header)
    # Cargo's own lock would end before the program is out of the next build's way.
    with cache_lock(target.name):
        # Cargo tells packages of one name apart only by the age of their files, so it could take
        # another build's program for this one's.
        for command in (["clean", "--package", _PACKAGE], ["build"]):
            words = [toolchain.path, *command, *options]
            run_step(what, words, cwd=folder, env=environment, seconds=_BUILD_SECONDS)
        # It is one folder down if cargo's configuration names a target.
        made = [*target.glob("release/worker"), *target.glob("*/release/worker")]
        (folder / "bin").mkdir(exist_ok=True)
        return Path(shutil.copy(max(made, key=os.path.getmtime), folder / "bin"))


def lock(folder: Path, toolchain: Installed) -> None:
    """Write the package's Cargo.lock, which compiles nothing."""
    command = [toolchain.path, "generate-lockfile", "--quiet"]
    run_step("cargo generate-lockfile", command, cwd=folder, env=_environment(toolchain))


def _environment(toolchain: Installed, header: Header = UNANNOTATED) -> dict[str, str]:
    programs, rustc_flags = toolchain.path.parent, rustc_flags_of(header)
    environment = {"WIREMARK_RUNTIME": f"Rust {toolchain.version}"}
    if toolchain.from_conda:
        environment["PATH"] = os.pathsep.join([str(programs), *os.get_exec_path()])
        # On Linux it brings a linker, under a name that rustc does not look for.
        rustc_flags += [f"-Clinker={path}" for path in programs.glob("*-conda-linux-gnu-gcc")]
    # This takes precedence over every other source of flags, even when it is empty.
    environment["CARGO_ENCODED_RUSTFLAGS"] = "\x1f".join(rustc_flags)
    return header.build_environment | environment
