"""The project's namespace, and the names that no C++ project could have."""

import re
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from wiremark.errors import BuildError, InputError
from wiremark.languages.cpp.emit.keywords import PROTOC_WORDS, bent
from wiremark.languages.cpp.emit.proto_names import accessor, class_name, constant
from wiremark.languages.scaffolder import Project
from wiremark.system.children import run_step

# Literals and comments come first, so that what is in them is passed over.
_TOKEN = re.compile(
    r"""//.*|'(?:\\.|[^'\\])'|"(?:\\.|[^"\\])*"|"""
    r"(?<![\w:.])(?<!->)(?:(?:mapping::pb|fb|mapping|plain)::\w*Root\w*|\w+)"
)
_NAMESPACES = ("plain", "worker", "mapping")
_VERSION = re.compile(r"v\d.*")
# Standard headers and libraries include these, with their macros and global names.
_SYSTEM_HEADERS = """
    assert ctype errno fcntl float limits locale math pthread signal stdint stdio stdlib string
    sys/stat time unistd wchar
"""


def renamed(source: str, names: Mapping[str, str]) -> str:
    """Names that nothing qualifies. Of ours, a user's field may have only a namespace's."""

    def replace(match: re.Match[str]) -> str:
        word = match[0]
        is_scope = source.startswith("::", match.end()) or source.endswith(
            "namespace ", 0, match.start()
        )
        return word if word in _NAMESPACES and not is_scope else names.get(word, word)

    return _TOKEN.sub(replace, source)


def namespace_words(project: Project) -> list[str]:
    """The package without its version, unless generated code has that namespace."""
    words = project.names.package.split(".")
    own = words[:-1] if len(words) > 1 and _VERSION.fullmatch(words[-1]) else [*words]
    taken = {project.names.package} if project.codec.header.idl else set()
    if descriptor := project.names.descriptor:
        taken = {file.package for file in proto_files(descriptor)}
    own += ["model"] * (".".join(own) in taken)
    return [bent(word, PROTOC_WORDS) for word in own]


def proto_files(descriptor: Any) -> list[Any]:
    files = [descriptor.file]
    for file in files:
        files += [each for each in file.dependencies if each not in files]
    return [each for each in files if not each.name.startswith("google/protobuf/")]


def refuse_package(words: Sequence[str], used: Collection[str]) -> None:
    """`used` are the namespaces and global names of the project's other code."""
    first, *inner = words
    hiding = {first, "std", "support", "mapping", "flatbuffers", "pb", "fb"}.intersection(inner)
    if clashing := ({first} & {*used, "support"}) | hiding:
        raise InputError(_package_message(min(clashing)))


def _package_message(word: str) -> str:
    return f"C++ has another use for the name {word}; choose a package without it, with --package"


def proto_identifiers(descriptor: Any) -> Iterator[str]:
    """Of protoc's C++. It lets the accessors of two fields have one name, which cannot compile."""
    scopes = proto_files(descriptor)
    for scope in scopes:
        is_message = hasattr(scope, "fields")
        scopes += scope.nested_types if is_message else scope.message_types_by_name.values()
        for enum in scope.enum_types_by_name.values():
            yield from (class_name(enum), *map(constant, enum.values))
        if not is_message:
            continue
        fields = {accessor(each): each for each in scope.fields}
        for name, field in fields.items():
            others = [f"clear_{name}"]
            others += [f"has_{name}"] * field.has_presence + [f"{name}_size"] * field.is_repeated
            for other in filter(fields.__contains__, others):
                raise InputError(
                    f"protoc's C++ for {scope.name} cannot compile with both the fields {name} and "
                    f"{other}; rename one in the .proto, and give that with --schema"
                )
        yield from (class_name(scope), *fields)


def refuse_system_names(compiler: Path, first_word: str, identifiers: Collection[str]) -> None:
    """Only the compiler knows every macro and global name of the system's headers."""
    names = sorted(identifiers)
    lines = [
        *(f"#include <{name}.h>" for name in _SYSTEM_HEADERS.split()),
        "int main();",
        '#line 1 "names"',
        f"namespace {first_word} {{}}",
        *(f"enum class Probe{n} {{ {name} }};" for n, name in enumerate(names)),
    ]
    with tempfile.TemporaryDirectory() as scratch:
        (probe := Path(scratch, "probe.cpp")).write_text("\n".join(lines) + "\n")
        try:
            run_step("c++", [compiler, "-std=c++17", "-fsyntax-only", probe])
        except BuildError as error:
            if not (place := re.search(r"\bnames:(\d+)", error.log)):
                raise
            if place[1] == "1":
                raise InputError(_package_message(first_word)) from error
            raise InputError(
                f"C++ keeps the name {names[int(place[1]) - 2]} for itself, and the generated code "
                "would have it; rename it in the data or the schema, or choose a codec with no IDL"
            ) from error
