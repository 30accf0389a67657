"""What a language supplies, and the build that is the same for all of them."""

import importlib.util
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import Template
from typing import ClassVar, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

import msgspec

from wiremark.data.model import Scalar, Schema
from wiremark.data.peek import with_peek_root
from wiremark.errors import BuildError, OutOfReachError
from wiremark.languages.checkouts import CheckoutRules, find_checkouts
from wiremark.languages.codec import UNANNOTATED, Codec, Header
from wiremark.languages.holding import held_schema, with_defaults_optional
from wiremark.languages.origins import Origins
from wiremark.languages.scaffolder import Scaffolder, write_files
from wiremark.system import tools
from wiremark.system.cache import digest_of, ensure, folder_for
from wiremark.system.children import run_step
from wiremark.system.cpu import cpu_name

Settings = TypeVar("Settings")
# A build's source files, by their path in its folder.
Files: TypeAlias = dict[str, str]
Role: TypeAlias = Literal["codec", "base", "partner", "partner/base"]
# How package managers say that a registry did not answer, or would not serve them.
_NO_REGISTRY = re.compile(
    r"NU1301|\b403\b.{0,3}Forbidden|dial tcp|ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ETIMEDOUT|"
    r"NewConnectionError|ProxyError|Could not transfer artifact|"
    r"Could(n't| not) (resolve host|connect)"
)


class Fetched(NamedTuple):
    # With the copies of its checkouts.
    codec: Codec
    toolchain: tools.Installed
    folder: Path
    # All that decides what the folder holds.
    recipe: Sequence[object]
    # The user's checkout, by its copy.
    copied: dict[Path, Path]


@dataclass(frozen=True)
class Build:
    codec: Codec
    folder: Path
    dependencies: Path
    toolchain: tools.Installed
    origins: Origins = field(default_factory=Origins)

    @property
    def digest(self) -> str:
        """Of all that it was made from."""
        return self.folder.name.rpartition("-")[2]


@dataclass(frozen=True)
class Launch:
    command: list[str]
    # The runtime's flags within the command, for the record.
    flags: list[str] = field(default_factory=list)


class GraphProbes(Protocol):
    """Objects that the type model cannot describe, such as cycles, sent through a codec."""

    names: tuple[str, ...]
    # Those that change a class, which may spoil the codec's build or set-up for the others.
    intrusive: tuple[str, ...]

    def unsupported(self, codec: Codec, probe: str) -> str | None: ...

    def launch(self, codec: Codec, probes: Collection[str]) -> Launch:
        """Build a worker for `send NAME` and `receive NAME`; `control` is a plain object."""


class Language(ABC):
    name: ClassVar[str]
    extension: ClassVar[str]
    # The compiler first, then whatever else a build may need.
    toolchain: ClassVar[tuple[tools.Tool, ...]]
    checkout_rules: ClassVar[CheckoutRules]
    # A runtime that compiles as it goes can look steady long before it is.
    least_warm_seconds: ClassVar[float] = 0.1
    # Of an effort's slices. Where processes differ more than slices do, more of those buy little.
    share_of_slices: ClassVar[float] = 1
    # Guesses for the time left: one codec's build, and a worker's start and warm-up.
    build_seconds: ClassVar[float] = 3
    start_seconds: ClassVar[float] = 0.3
    # Whether its own types for an IDL take any number for an enum, and are made with no IDL file.
    open_enums: ClassVar[bool] = False
    # Whether its plain values are what a JSON parser gives, with logical types as their text.
    holds_parsed_json: ClassVar[bool] = False
    # Raised when `fetch` or `compile` change what they produce, to retire older builds.
    recipe: ClassVar[int] = 1

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.codec_folder = folder / "codecs"
        # What `wiremark new-codec` copies.
        self.starter = folder / f"starter{self.extension}"

    def find_toolchain(self, release: str | None = None) -> tools.Installed | None:
        return tools.find(self.toolchain[0].of_release(release))

    def require_toolchain(self, release: str | None = None) -> tools.Installed:
        return self.find_toolchain(release) or tools.require(self.toolchain[0].of_release(release))

    def can_hold(self, logical: Scalar) -> bool:
        """Whether its usual type for it has room for every value. If not, it holds the text."""
        return True

    def held_schema(self, schema: Schema, header: Header = UNANNOTATED) -> Schema:
        """The schema that a codec's worker is built for, and whose floor encoding it reads."""

        def hold(logical: Scalar) -> Scalar:
            if self.holds_parsed_json:
                return replace(logical, held_as_text=True)
            return logical if self.can_hold(logical) else Scalar.STRING

        held = held_schema(schema, header, hold)
        omits_defaults = header.keys or (self.holds_parsed_json and header.idl == "proto")
        return with_defaults_optional(held) if omits_defaults else held

    @abstractmethod
    def plain_types(self, schema: Schema, json_codec: Codec) -> str:
        """The plain types as source text, fit for that library to read the sample into."""

    @abstractmethod
    def sources(self, schema: Schema, codec: Codec) -> dict[str, str]:
        """The generated files and the codec's own, by their path in the build folder."""

    @abstractmethod
    def fetch(self, codec: Codec, toolchain: tools.Installed, folder: Path) -> None:
        """Put the codec's dependencies in the folder, and its generators in its `bin`."""

    def generator_command(self, build: Build, program: str) -> list[str | Path]:
        """How a `generate` command starts a program that is no IDL compiler."""
        return [program]

    @abstractmethod
    def compile(self, build: Build) -> None: ...

    @abstractmethod
    def launch(self, build: Build, data_bytes: int) -> Launch:
        """How to start a worker that will hold this many bytes of floor-encoded records."""

    def scaffolder(self) -> Scaffolder:
        """Loaded only when it is needed, with its parser."""
        found: Scaffolder = importlib.import_module(
            f"{__package__}.{self.name}.scaffold"
        ).SCAFFOLDER
        return found

    def graph_probes(self) -> GraphProbes | None:
        return None

    def tolerant_reader(self, files: Files) -> Files:
        """For a reader of others' bytes, where untyped plain values hold whatever was written:
        an unknown key, or an integer for a whole float, is then no fault."""
        return files

    def version_label(self, codec: Codec) -> str | None:
        """The library's version for results, in which a checkout never passes for a release."""
        if not any(map(self.checkout_rules.path_in, codec.dependencies)):
            return codec.version
        return f"{codec.version}+checkout" if codec.header.takes_version else "checkout"

    def source_digest(self, codec: Codec) -> str:
        codec = codec.anchored()
        files = find_checkouts(codec, self.checkout_rules).recipe(codec.dependencies)
        sources = [(each.source, each.base_source) for each in (codec, codec.partner) if each]
        return digest_of([sources, msgspec.to_builtins(codec.header), files, codec.toolchain])

    def fetched(self, codec: Codec) -> Fetched:
        """The codec's dependencies, from the cache if they were fetched before."""
        toolchain = self.require_toolchain(codec.toolchain)
        # Results cut an absolute path to its name, and a log should have it whole.
        codec = codec.anchored()
        checkouts = find_checkouts(codec, self.checkout_rules)
        packages = checkouts.recipe(codec.dependencies)
        recipe = [self.recipe, toolchain.version, packages, generators(codec)]
        # A CI cache passes between machines, and code for one CPU may not run on the next.
        if any("=native" in flags for flags in codec.header.build_environment.values()):
            recipe.append(cpu_name())
        dependencies, copy = (
            folder_for(area, f"{self.name}-{codec.name}", recipe)
            for area in ("dependencies", "checkouts")
        )
        codec = replace(codec, copies=checkouts.copies_in(copy))
        copied = {copy: checkouts.root} if codec.copies else {}

        def fetch(folder: Path) -> None:
            checkouts.copy_to(copy)
            self.fetch(codec, toolchain, folder)

        try:
            with Origins(dependencies, folders=copied).retelling():
                ensure(dependencies, fetch)
        except BuildError as error:
            # A registry may also refuse a name or a release that the user has mistyped.
            if not (codec.supplied or codec.release) and _NO_REGISTRY.search(error.log):
                raise OutOfReachError(str(error), error.log) from error
            raise
        return Fetched(codec, toolchain, dependencies, recipe, copied)

    def build(self, codec: Codec, schema: Schema, edit: Callable[[Files], Files] = dict) -> Build:
        """The codec's worker for a schema, from the cache if it was built before."""
        codec, toolchain, dependencies, recipe, copied = self.fetched(codec)
        header, label = codec.header, f"{self.name}-{codec.name}"
        schema = self.held_schema(schema, header)
        if "peek" in header.offers:
            schema = with_peek_root(schema)
        files = self._worker_sources() | self.sources(schema, codec)
        if header.idl:
            files |= self.idl_sources(schema, header)
        files = edit(files)
        compilers = {
            program: tools.require(tools.IDL_COMPILERS[program])
            for program, *_ in header.generate
            if program in tools.IDL_COMPILERS
        }
        versions = [compiler.version for compiler in compilers.values()]
        # The files need not hold the header that was inherited.
        settings = msgspec.to_builtins(header)
        folder = folder_for("builds", label, [recipe, versions, settings, files])
        origins = Origins(folder, self._originals(codec), copied)
        build = Build(codec, folder, dependencies, toolchain, origins)
        with origins.retelling():
            ensure(folder, lambda _: self._make(build, files, compilers))
        return build

    def copy_name(self, codec: Codec, role: Role) -> str:
        """The path in the build folder by which tools know a codec's file, or its base."""
        name = codec.header.extends if role.endswith("base") else codec.name
        return f"{role}/{name}{self.extension}"

    def _originals(self, codec: Codec) -> dict[str, Path]:
        found = {
            self.copy_name(codec, "codec"): codec.source_path or codec.path,
            self.copy_name(codec, "base"): codec.base_path,
        }
        if partner := codec.partner:
            found[self.copy_name(partner, "partner")] = partner.source_path
            found[self.copy_name(partner, "partner/base")] = partner.base_path
        return {name: path for name, path in found.items() if path}

    def idl_sources(self, schema: Schema, header: Header) -> dict[str, str]:
        """The IDL's file with lift and lower, from the language's module of that name."""
        module = f"{__package__}.{self.name}.emit.{header.idl}"
        if not importlib.util.find_spec(module):
            raise BuildError(f"wiremark has no {header.idl} mapping for {self.name}")
        files: dict[str, str] = importlib.import_module(module).sources(schema, header)
        return files

    def _worker_sources(self) -> dict[str, str]:
        return {
            path.relative_to(self.folder).as_posix(): path.read_text(encoding="utf-8")
            for path in (self.folder / "worker").rglob("*")
            if path.is_file() and "__pycache__" not in path.parts
        }

    def _make(
        self, build: Build, files: dict[str, str], compilers: dict[str, tools.Installed]
    ) -> None:
        write_files(build.folder, files)
        folders = [build.dependencies / "bin", build.toolchain.path.parent, *os.get_exec_path()]
        for program, *arguments in build.codec.header.generate:
            compiler = compilers.get(program)
            command = [compiler.path] if compiler else self.generator_command(build, program)
            run_step(
                program,
                [*command, *arguments],
                cwd=build.folder,
                env={"PATH": os.pathsep.join(map(str, folders))},
            )
        self.compile(build)


def generators(codec: Codec) -> list[str]:
    return [
        Template(each).safe_substitute(version=codec.version) for each in codec.header.generators
    ]


def type_settings(header: Header, model: type[Settings]) -> Settings:
    return _settings("types", header.types, model)


def proto_settings(header: Header, model: type[Settings]) -> Settings:
    return _settings("proto", header.proto, model)


def _settings(name: str, table: object, model: type[Settings]) -> Settings:
    """A table of a codec's header, as one language reads it."""
    try:
        return msgspec.convert(table, model)
    except msgspec.ValidationError as error:
        raise BuildError(f"bad [{name}] in the codec header: {error}") from error
