"""C++: one program a codec, linked from its own object file and those that codecs share."""

import shlex
from pathlib import Path

from wiremark.data.model import Scalar, Schema
from wiremark.data.peek import with_peek_root
from wiremark.data.scalars import Kind
from wiremark.languages.codec import Codec
from wiremark.languages.cpp.emit.entry import entry_files
from wiremark.languages.cpp.emit.plain import CppTypes
from wiremark.languages.cpp.emit.scalars import WIDE_DECIMAL_DIGITS
from wiremark.languages.cpp.toolchain.compiler import (
    PREFIX,
    PROGRAM,
    compile_program,
    flagged_files_digest,
    flags,
)
from wiremark.languages.cpp.toolchain.local import CppCheckouts
from wiremark.languages.glibc import STEADY_MALLOC
from wiremark.languages.language import Build, Language, Launch
from wiremark.system.tools import Installed, Tool, require_libraries

# GCC and Clang both have all of C++17 by their release 11.
_COMPILER = Tool("c++", "--version", (11,), ("cxx-compiler=2.0.0",), conda_name="gxx")


class Cpp(Language):
    name = "cpp"
    extension = ".cpp"
    toolchain = (_COMPILER,)
    checkout_rules = CppCheckouts()
    build_seconds = 4

    def can_hold(self, logical: Scalar) -> bool:
        fits = logical.precision is not None and logical.precision <= WIDE_DECIMAL_DIGITS
        return logical.kind is not Kind.DECIMAL or fits

    def plain_types(self, schema: Schema, json_codec: Codec) -> str:
        # Its parser is slow to load.
        from wiremark.languages.cpp.scaffold.single_header import single_header

        return single_header(schema, json_codec)

    def sources(self, schema: Schema, codec: Codec) -> dict[str, str]:
        # Last is there for every codec, so that all can share the compiled code that loads records.
        types = CppTypes(with_peek_root(schema), codec.header)
        return {
            "plain.h": types.types_file(),
            "fields.h": types.fields_file(),
            # Nothing reads these two, but a build is named after its sources.
            "flags.txt": shlex.join(flags(codec)),
            "flagged-files.txt": flagged_files_digest(codec),
            **entry_files(codec, self.copy_name),
        }

    def fetch(self, codec: Codec, toolchain: Installed, folder: Path) -> None:
        if codec.registry_dependencies:
            prefix = require_libraries(tuple(codec.registry_dependencies))
            (folder / PREFIX).symlink_to(prefix)
            (folder / "bin").symlink_to(prefix / "bin")

    def _make(self, build: Build, files: dict[str, str], compilers: dict[str, Installed]) -> None:
        # Generated C++ needs the very release of its library, whose package has the generator too.
        others = {
            program: found
            for program, found in compilers.items()
            if not (build.dependencies / "bin" / program).exists()
        }
        super()._make(build, files, others)

    def compile(self, build: Build) -> None:
        compile_program(build)

    def launch(self, build: Build, data_bytes: int) -> Launch:
        # The allocator takes its settings from the environment, as in MALLOC_ARENA_MAX=1.
        settings = [*STEADY_MALLOC, *build.codec.header.runtime_flags]
        return Launch([*settings, str(build.folder / PROGRAM)], flags(build.codec) + settings)


LANGUAGE = Cpp(Path(__file__).parent)
