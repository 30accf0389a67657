"""The namespace and the classes of a scaffold."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from wiremark.codegen.naming import Scope, pascal
from wiremark.data.model import Publication
from wiremark.languages.csharp.emit.scalars import SYSTEM_TYPES
from wiremark.languages.csharp.scaffold.editing import own_source, used_names
from wiremark.languages.scaffolder import Project

_FOLDER = Path(__file__).parents[1]
# What the emitted code uses, beside the names in hand-written files.
_EMITTED = ("Timestamp", "ByteString", "GenericEnum", "GenericFixed", "DataFormat", *SYSTEM_TYPES)


@dataclass(frozen=True)
class ProjectNames:
    namespace: str
    root: str

    @classmethod
    def of(cls, project: Project) -> Self:
        # The classes of a user's .proto have the package's namespace. From within it, a message
        # named Type or Stream would hide the framework's class.
        prefix = "Wire." if project.reads_proto_json else ""
        return cls(prefix + package_namespace(project.names), project.names.root)

    @property
    def codec(self) -> str:
        return f"{self.root}Codec"

    @property
    def json(self) -> str:
        return f"{self.root}Json"

    @property
    def library(self) -> str:
        return f"src/{self.namespace}"

    @property
    def converter(self) -> str:
        return f"src/{self.namespace}.Converter"

    @property
    def tests(self) -> str:
        return f"tests/{self.namespace}.Tests"


def package_namespace(names: Publication) -> str:
    """A part that would hide a name in use, such as System or Stream, gets `Data` after it."""
    parts = (Scope().claim(word, pascal, "part") for word in names.package.split("."))
    return ".".join(f"{each}Data" if each in _names_in_use() else each for each in parts)


@cache
def _names_in_use() -> set[str]:
    """By any shipped codec, as the .proto names the namespace for them all."""
    paths = (path.relative_to(_FOLDER).as_posix() for path in _FOLDER.rglob("*.cs"))
    return set(_EMITTED).union(*(used_names(own_source(path)) for path in paths))
