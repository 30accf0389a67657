"""CMakeLists.txt and environment.yml."""

import json
import re
from collections.abc import Collection, Sequence
from pathlib import Path, PurePosixPath

from wiremark.codegen.source_text import indent, text
from wiremark.languages.codec import Codec
from wiremark.languages.cpp.toolchain.compiler import INLINING_BUDGET, OPTIMIZATION, variable_words
from wiremark.languages.glibc import STEADY_MALLOC
from wiremark.languages.scaffolder import SCHEMA_FOLDER, Project
from wiremark.system.tools import require_libraries

OLDEST_CMAKE = "3.22"

# What each IDL's compiler adds to the stem of a file, its header first.
_GENERATED = {".proto": (".pb.h", ".pb.cc"), ".fbs": ("_generated.h",)}
_PACKAGE_VERSION = re.compile(r'set\(PACKAGE_VERSION "([\d.]+)"\)', re.IGNORECASE)
_PLAIN_ARGUMENT = re.compile(r"[\w./=:+,-]+", re.ASCII)


def generated_header(idl_file: PurePosixPath) -> str:
    return _generated(idl_file)[0]


def _generated(idl_file: PurePosixPath) -> list[str]:
    return [f"{idl_file.with_suffix('')}{end}" for end in _GENERATED[idl_file.suffix]]


def schema_variable(name: str) -> str:
    """CMake's cache is shared by all the projects of a build, so it starts with this one's name."""
    return f"{_variable(name)}_SCHEMA_DIR"


def runtime_settings(codec: Codec) -> list[str]:
    return [*STEADY_MALLOC, *codec.header.runtime_flags]


def environment_file(name: str, tools: Sequence[str], codecs: Sequence[Codec]) -> str:
    libraries = [each for codec in codecs for each in codec.dependencies]
    packages = dict.fromkeys([f"cmake>={OLDEST_CMAKE}", "make", *tools, *libraries])
    listed = [
        f"  - {each if _PLAIN_ARGUMENT.fullmatch(each) else json.dumps(each)}" for each in packages
    ]
    return text([[f"name: {name}", "channels:", "  - conda-forge", "dependencies:", *listed]])


def cmake_lists(
    project: Project, name: str, codecs: Sequence[Codec], files: Collection[str]
) -> str:
    library = f"{name}_codec"
    found = [_dependency(codec, library) for codec in codecs]
    sources = sorted(each for each in files if each.startswith("src/") and each.endswith(".cpp"))
    flags = " ".join(map(_argument, variable_words(project.codec, "CXXFLAGS")))
    settings = _escaped(";".join(runtime_settings(project.codec)))
    return text(
        [
            [f"cmake_minimum_required(VERSION {OLDEST_CMAKE})", f"project({name} LANGUAGES CXX)"],
            [
                "set(CMAKE_CXX_EXTENSIONS OFF)",
                "if(PROJECT_IS_TOP_LEVEL)",
                f'  set(CMAKE_CXX_FLAGS_RELEASE "{" ".join(OPTIMIZATION)}")',
                "  if(NOT CMAKE_BUILD_TYPE)",
                "    set(CMAKE_BUILD_TYPE Release)",
                "  endif()",
                "endif()",
                "list(APPEND CMAKE_PREFIX_PATH $ENV{CONDA_PREFIX})",
            ],
            [
                f"add_library({library}",
                *indent(sources, "  "),
                ")",
                f"target_include_directories({library} PUBLIC include)",
                f"target_compile_features({library} PUBLIC cxx_std_17)",
                *([f"target_compile_options({library} PRIVATE {flags})"] if flags else []),
            ],
            [
                "# By default, GCC stops inlining once a file has grown by a certain amount.",
                'if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")',
                f"  target_compile_options({library} PRIVATE {INLINING_BUDGET})",
                "endif()",
            ],
            [
                "set(THREADS_PREFER_PTHREAD_FLAG ON)",
                "find_package(Threads REQUIRED)",
                f"target_link_libraries({library} PRIVATE Threads::Threads)",
            ],
            *found,
            _generation(project, library, schema_variable(name)),
            [
                "# A project that adds this folder gets only the library.",
                "if(NOT PROJECT_IS_TOP_LEVEL)",
                "  return()",
                "endif()",
            ],
            [
                "add_executable(convert tools/convert.cpp)",
                f"target_link_libraries(convert PRIVATE {library})",
            ],
            [
                "enable_testing()",
                "add_executable(round_trip_test tests/round_trip_test.cpp)",
                f"target_link_libraries(round_trip_test PRIVATE {library})",
                "add_test(NAME round_trip",
                '  COMMAND round_trip_test "${PROJECT_SOURCE_DIR}/tests/records.jsonl")',
                "set_tests_properties(round_trip PROPERTIES",
                f'  ENVIRONMENT "{settings}")',
            ],
        ]
    )


def _dependency(codec: Codec, library: str) -> list[str]:
    """By its CMake package if the codec's header names one, and else by its files."""
    prefix = require_libraries(tuple(codec.dependencies)) if codec.dependencies else None
    package = codec.header.build_environment.get("CMAKE_PACKAGE")
    target = codec.header.build_environment.get("CMAKE_TARGET", "")
    words, lines, linked = variable_words(codec, "LDLIBS"), [], []
    if prefix and package and (version := _package_version(prefix, package)):
        lines.append(f"find_package({package} {version} EXACT CONFIG REQUIRED)")
        linked.append(target)
        # The target brings its own library, and those that a glob stands for.
        words = [each for each in words if "*" not in each and not target.endswith(each[2:])]
    elif prefix and (header := _first_header(codec, prefix)):
        folder = f"{_variable(codec.name)}_INCLUDE_DIR"
        lines.append(f"find_path({folder} {_argument(header)} REQUIRED)")
        lines.append(f'target_include_directories({library} SYSTEM PRIVATE "${{{folder}}}")')
    for word in words:
        if not word.startswith("-l"):
            linked.append(_argument(word))
            continue
        for name in _library_names(word[2:], prefix):
            lines.append(f"find_library({_variable(name)}_LIBRARY {_argument(name)} REQUIRED)")
            linked.append(f'"${{{_variable(name)}_LIBRARY}}"')
    return lines + [f"target_link_libraries({library} PRIVATE {each})" for each in linked]


def _package_version(prefix: Path, package: str) -> str | None:
    """It need not be conda's: libprotobuf 7.35.1 is protobuf 35.1.0."""
    for file in sorted(prefix.glob(f"*/cmake/{package}/*ersion.cmake")):
        if match := _PACKAGE_VERSION.search(file.read_text("utf-8")):
            return match[1]
    return None


def _first_header(codec: Codec, prefix: Path) -> str | None:
    included = re.findall(r"(?m)^#include <(.+)>", f"{codec.base_source or ''}\n{codec.source}")
    return next((each for each in included if (prefix / "include" / each).is_file()), None)


def _library_names(name: str, prefix: Path | None) -> list[str]:
    if not prefix or "*" not in name:
        return [name]
    return sorted({each.name[3:].partition(".")[0] for each in prefix.glob(f"lib/lib{name}.*")})


def _generation(project: Project, library: str, folder: str) -> list[str]:
    if not project.idl_files:
        return []
    inputs = [f'"${{{folder}}}/{_escaped(str(each))}"' for each in project.idl_files]
    made = [name for each in project.idl_files for name in _generated(each)]
    commands, finding = [], []
    for program, *arguments in project.codec.header.generate:
        finding.append(f"find_program({_variable(program)} {_argument(program)} REQUIRED)")
        options = [_argument(each) for each in arguments if not each.startswith("schema.")]
        commands.append(f'COMMAND "${{{_variable(program)}}}" {" ".join(options)}')
        commands.append(f'  -I "${{{folder}}}" ${{schema_files}}')
    return [
        f'get_filename_component(default_schema_dir "../{SCHEMA_FOLDER}" ABSOLUTE)',
        f'set({folder} "${{default_schema_dir}}" CACHE PATH "The folder of the schema")',
        *("set(schema_files", *indent(inputs, "  "), ")"),
        'set(generated_dir "${PROJECT_BINARY_DIR}/generated")',
        "set(generated_files",
        *(f'  "${{generated_dir}}/{_escaped(each)}"' for each in made),
        ")",
        'file(MAKE_DIRECTORY "${generated_dir}")',
        *finding,
        "add_custom_command(OUTPUT ${generated_files}",
        *indent(
            [*commands, "DEPENDS ${schema_files}", 'WORKING_DIRECTORY "${generated_dir}"'], "  "
        ),
        "  VERBATIM)",
        f"target_sources({library} PRIVATE ${{generated_files}})",
        f'target_include_directories({library} SYSTEM PRIVATE "${{generated_dir}}")',
    ]


def _variable(name: str) -> str:
    return re.sub(r"\W", "_", name).upper()


def _escaped(value: str) -> str:
    return re.sub(r'[\\"$]', r"\\\g<0>", value)


def _argument(value: str) -> str:
    return value if _PLAIN_ARGUMENT.fullmatch(value) else f'"{_escaped(value)}"'
