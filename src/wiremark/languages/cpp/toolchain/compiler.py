"""Compiling and linking. Whatever does not need both the codec and the schema is compiled once."""

import hashlib
import itertools
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

from wiremark.languages.codec import Codec
from wiremark.languages.cpp.emit.entry import ONCE, PRELUDE
from wiremark.languages.cpp.toolchain import local
from wiremark.languages.language import Build
from wiremark.system.cache import ensure, folder_for
from wiremark.system.children import run_step

PROGRAM = "program"
# In a codec's dependencies, the link to its libraries.
PREFIX = "prefix"

# conda-forge's libraries are built as C++17 with -O2.
OPTIMIZATION = ("-O2", "-DNDEBUG")
# GCC has one budget for all the inlining in a file. At its default of 10000, a codec's offers would
# spend what its encode and decode need. Clang has no such budget, and ignores this.
INLINING_BUDGET = "--param=large-unit-insns=100000"
_FLAGS = ["-std=c++17", *OPTIMIZATION, INLINING_BUDGET, "-pthread"]
# These leave the code as it is. Each level of nesting takes several templates.
_COMMON = ["-w", "-pipe", "-ftemplate-depth=4096", "-iquote", ".", "-iquote", "worker"]
_ABSOLUTE_PATH = re.compile(r"(-I|-isystem|-iquote|-idirafter|-include|-L)?(/.*)", re.DOTALL)


def flags(codec: Codec) -> list[str]:
    return _FLAGS + variable_words(codec, "CXXFLAGS")


def flagged_files_digest(codec: Codec) -> str:
    """Changes with the files that the flags name by path. They are not copied like a checkout."""
    words = [*variable_words(codec, "CXXFLAGS"), *variable_words(codec, "LDLIBS")]
    states = []
    for before, word in itertools.pairwise(["", *words]):
        if match := _ABSOLUTE_PATH.fullmatch(word):
            path = Path(match[2])
            # A shared library is loaded anew by each worker.
            inside = path.glob("*.a") if "-L" in (match[1], before) else path.rglob("*")
            for file in filter(os.path.isfile, [path, *sorted(inside)]):
                status = file.stat()
                states.append((file, status.st_size, status.st_mtime_ns))
    return hashlib.sha256(repr(states).encode()).hexdigest() if states else ""


def compile_program(build: Build) -> None:
    command = [*program_command(build, "main.cpp"), "-o", PROGRAM]
    run_step("c++", command, cwd=build.folder, env=build.codec.header.build_environment)


def program_command(build: Build, source: str) -> list[str | Path]:
    """It compiles that file of the build's folder, and links it with what was compiled before."""
    prefix = (build.dependencies / PREFIX).resolve()
    includes = ["-isystem", str(prefix / "include")] if prefix.exists() else []
    includes += local.include_flags(build.codec)
    libraries = [*local.link_arguments(build.codec), *_libraries(build.codec, prefix)]
    compiler = [str(build.toolchain.path), *flags(build.codec), *_COMMON, *includes]
    # What is compiled once is found again by its command.
    if digest := flagged_files_digest(build.codec):
        compiler.append(f"-DWIREMARK_FLAGGED_FILES={digest}")
    prelude = _precompiled(build, compiler)
    schema = ["plain.h", "fields.h"]
    folders = [
        prelude,
        _objects(build, "worker", ["worker", "timing", "text", "times", "decimals"]),
        # Without the linkage table, counting allocation adds no jump to a call of malloc.
        _objects(build, "allocation", ["allocation"], extra_flags=("-fno-plt",)),
        _objects(build, "records", ["records"], schema),
        *(_checkout_object(build, compiler, each) for each in local.source_files(build.codec)),
    ]
    objects = [path for folder in folders for path in sorted(folder.glob("*.o"))]
    return [*compiler, "-include", prelude / PRELUDE, source, *objects, *libraries]


def _precompiled(build: Build, compiler: list[str]) -> Path:
    """The folder of a codec's precompiled header, and of the code that it wants compiled once."""
    source = (build.folder / PRELUDE).read_text(encoding="utf-8")
    environment = build.codec.header.build_environment

    def fill(folder: Path) -> None:
        shutil.copy(build.folder / PRELUDE, folder)
        steps = [["-x", "c++-header", folder / PRELUDE, "-o", f"{PRELUDE}.gch"]]
        if ONCE in source:
            steps.append([f"-D{ONCE}", "-x", "c++", "-c", PRELUDE, "-o", "once.o"])
        for step in steps:
            run_step("c++", [*compiler, *step], cwd=folder, env=environment)

    content = [build.toolchain.version, compiler, source]
    # Each state of a checkout has another, so it is pruned as a build is.
    area = "builds" if build.codec.copies else "dependencies"
    return ensure(folder_for(area, f"cpp-{build.codec.name}-prelude", content), fill)


def _checkout_object(build: Build, compiler: list[str], source: Path) -> Path:
    """The folder of one source file's object. The copy's path changes with what it holds."""
    if source.suffix == ".c":
        compiler = [*(word for word in compiler if not word.startswith("-std=c++")), "-x", "c"]

    def fill(folder: Path) -> None:
        command = [*compiler, "-c", source, "-o", "checkout.o"]
        run_step("c++", command, cwd=folder, env=build.codec.header.build_environment)

    content = [build.toolchain.version, compiler, str(source)]
    return ensure(folder_for("builds", f"cpp-{build.codec.name}-object", content), fill)


def _objects(
    build: Build,
    label: str,
    names: list[str],
    generated: list[str] | None = None,
    *,
    extra_flags: tuple[str, ...] = (),
) -> Path:
    """The folder of some of the worker's object files, shared by builds with the same sources."""
    sources = [f"worker/{name}.cpp" for name in names]
    read = [build.folder / name for name in [*sources, *(generated or [])]]
    read += sorted(build.folder.glob("worker/*.h"))
    compiler = [str(build.toolchain.path), *_FLAGS, *_COMMON, *extra_flags]

    def fill(folder: Path) -> None:
        for name, source in zip(names, sources, strict=True):
            run_step("c++", [*compiler, "-c", source, "-o", folder / f"{name}.o"], cwd=build.folder)

    content = [build.toolchain.version, compiler, [path.read_text("utf-8") for path in read]]
    return ensure(folder_for("builds", f"cpp-{label}", content), fill)


def variable_words(codec: Codec, variable: str) -> list[str]:
    """One of make's variables, as the headers of a codec and of its partner set it."""
    headers = [each.header for each in (codec, codec.partner) if each]
    return shlex.split(" ".join(each.build_environment.get(variable, "") for each in headers))


def _libraries(codec: Codec, prefix: Path) -> list[str]:
    """The linker's arguments. A library's name may be a glob, as in -lpart_*."""
    folder, on_macos, words = prefix / "lib", sys.platform == "darwin", []
    for word in variable_words(codec, "LDLIBS"):
        if word.startswith("-l") and "*" in word:
            words += sorted(map(str, folder.glob(f"lib{word[2:]}.{'dylib' if on_macos else 'so'}")))
        else:
            words.append(word)
    if not words or not folder.exists():
        return words
    used_only = "-Wl,-dead_strip_dylibs" if on_macos else "-Wl,--as-needed"
    return [f"-L{folder}", "-Xlinker", "-rpath", "-Xlinker", str(folder), used_only, *words]
