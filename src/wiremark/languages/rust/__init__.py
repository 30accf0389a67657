"""Rust: one package a codec, holding the types and the codec, beside the worker's library."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

from wiremark.codegen.cycles import recursive_edges
from wiremark.data.model import Scalar, Schema
from wiremark.data.peek import with_peek_root
from wiremark.data.scalars import DECIMAL96_DIGITS, Kind
from wiremark.errors import BuildError
from wiremark.languages.codec import UNANNOTATED, Codec, Header
from wiremark.languages.glibc import STEADY_MALLOC
from wiremark.languages.holding import held_schema
from wiremark.languages.language import Build, Language, Launch, Role
from wiremark.languages.rust.emit.floor import floor_file
from wiremark.languages.rust.emit.main_file import main_file
from wiremark.languages.rust.emit.plain import RustTypes
from wiremark.languages.rust.toolchain import cargo
from wiremark.languages.rust.toolchain.local import RustCheckouts
from wiremark.system.cache import ensure, folder_for
from wiremark.system.tools import Installed


class Rust(Language):
    name = "rust"
    extension = ".rs"
    open_enums = True
    toolchain = (cargo.CARGO,)
    checkout_rules = RustCheckouts()
    recipe = 2

    def can_hold(self, logical: Scalar) -> bool:
        if logical.kind is not Kind.DECIMAL:
            return True
        digits, scale = logical.precision, logical.scale or 0
        return digits is not None and max(digits, scale) <= DECIMAL96_DIGITS

    def held_schema(self, schema: Schema, header: Header = UNANNOTATED) -> Schema:
        if header.idl != "avro":
            return super().held_schema(schema, header)

        # Avro has a type for a decimal of any length, so a long one must not become a mere string.
        def hold(logical: Scalar) -> Scalar:
            if self.can_hold(logical):
                return logical
            return Scalar.STRING if logical.scale is None else replace(logical, held_as_text=True)

        return held_schema(schema, header, hold)

    def plain_types(self, schema: Schema, json_codec: Codec) -> str:
        # It needs the parser, which no build does.
        from wiremark.languages.rust.scaffold.printed import printed_types

        return printed_types(schema, json_codec)

    def sources(self, schema: Schema, codec: Codec) -> dict[str, str]:
        others = {"partner": codec.partner.source} if codec.partner else {}
        # Unless it is used, the codec need not have the dependencies of the one that it extends.
        if codec.base_source and "base::" in codec.source:
            others["base"] = codec.base_source
            # A second copy would implement the same traits for the logical types again.
            if others.get("partner") == codec.base_source:
                del others["partner"]
        # Those may peek where the codec does not.
        types = RustTypes(with_peek_root(schema) if others else schema, codec.header)
        modules = {
            "codec": self.copy_name(codec, "codec"),
            **{name: f"{name}.rs" for name in others},
        }
        features = ["floor"] * codec.is_floor + ["recursive"] * bool(recursive_edges(schema))
        features += types.logical.features(codec.header)
        return {
            modules["codec"]: codec.source,
            **{modules[name]: source for name, source in others.items()},
            "Cargo.toml": cargo.manifest(codec, self._library(), features),
            "main.rs": main_file(types, codec, modules),
            "plain.rs": types.file(),
            "floor_types.rs": floor_file(types),
            # A change in these must retire the build.
            "settings.json": json.dumps(
                [cargo.flags(codec.header), codec.header.build_environment]
            ),
        }

    def copy_name(self, codec: Codec, role: Role) -> str:
        return super().copy_name(codec, role) if role == "codec" else f"{role}.rs"

    def _library(self) -> Path:
        """A copy of the worker's library, at one path for all builds, so it is compiled once."""
        source = self.folder / "worker" / "library"

        def copy(folder: Path) -> None:
            for path in source.iterdir():
                shutil.copyfile(path, folder / path.name)

        return ensure(folder_for("dependencies", "rust-worker", self._worker_sources()), copy)

    def fetch(self, codec: Codec, toolchain: Installed, folder: Path) -> None:
        if codec.header.generators:
            raise BuildError("a Rust codec cannot have `generators`")
        manifest = cargo.manifest(codec, self._library())
        (folder / "Cargo.toml").write_text(manifest, encoding="utf-8")
        (folder / "main.rs").write_text("fn main() {}\n")
        cargo.build("cannot build its crates", folder, toolchain, codec.header).unlink()

    def compile(self, build: Build) -> None:
        shutil.copy(build.dependencies / "Cargo.lock", build.folder)
        cargo.build("cargo build", build.folder, build.toolchain, build.codec.header)

    def launch(self, build: Build, data_bytes: int) -> Launch:
        header = build.codec.header
        settings = [*STEADY_MALLOC, *header.runtime_flags]
        command = [*settings, str(build.folder / "bin" / "worker")]
        return Launch(command, [*cargo.flags(header), *settings])


LANGUAGE = Rust(Path(__file__).parent)
