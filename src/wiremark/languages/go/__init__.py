"""Go: one module a codec, holding the types, the codec and the worker package."""

import shutil
from pathlib import Path

from wiremark.data.model import Schema
from wiremark.languages.codec import Codec
from wiremark.languages.go.emit.files import type_files
from wiremark.languages.go.emit.floor import floor_file
from wiremark.languages.go.emit.plain import GoTypes
from wiremark.languages.go.emit.scalars import MODULE, requirements
from wiremark.languages.go.toolchain.modules import GoCheckouts, check_linked, replace_directives
from wiremark.languages.language import Build, Language, Launch
from wiremark.system.children import run_step
from wiremark.system.tools import Installed, Tool

# 1.24 has the `omitzero` tag, which tells an absent list from an empty one.
_GO = Tool("go", "version", (1, 24), ("go-nocgo=1.26",))
# Without cgo no C compiler is needed; a workspace above the cache must not capture the module.
GO_ENVIRONMENT = {"CGO_ENABLED": "0", "GOWORK": "off"}
# -trimpath lets every build share Go's cache of compiled packages.
_BUILD = ["build", "-mod=mod", "-trimpath", "-buildvcs=false"]
# What the plain types add to the go.mod of one build, so that all schemas share a codec's fetch.
_REQUIRED = "types.mod"


class Go(Language):
    name = "go"
    extension = ".go"
    toolchain = (_GO,)
    checkout_rules = GoCheckouts()

    def plain_types(self, schema: Schema, json_codec: Codec) -> str:
        # Loaded only when it is needed, with its parser.
        from wiremark.languages.go.scaffold.standalone import standalone_types

        return standalone_types(schema, json_codec.header)

    def sources(self, schema: Schema, codec: Codec) -> dict[str, str]:
        types = GoTypes(schema, codec.header)
        fixed = ["main.go", "helpers.go", *(f"offer_{offer}.go" for offer in codec.header.offers)]
        return {
            # Go reads meaning into a name such as x_test.go, so only the line directive has it.
            **type_files(types, f"//line {self.copy_name(codec, 'codec')}:1:1\n{codec.source}"),
            **{name: (self.folder / "main" / name).read_text(encoding="utf-8") for name in fixed},
            "floor_format.go": floor_file(types),
            _REQUIRED: "".join(f"\nrequire {each}\n" for each in requirements(schema)),
        }

    def fetch(self, codec: Codec, toolchain: Installed, folder: Path) -> None:
        def go(what: str, *arguments: str) -> None:
            run_step(what, [toolchain.path, *arguments], cwd=folder, env=_environment(codec))

        go("go mod init", "mod", "init", MODULE)
        with (folder / "go.mod").open("a", encoding="utf-8") as go_mod:
            go_mod.write(replace_directives(codec))
        if modules := codec.registry_dependencies:
            go(f"cannot fetch {', '.join(modules)}", "get", *modules)
        for generator in codec.header.generators:
            go(f"cannot build {generator}", *_BUILD, "-o", "bin/", generator)

    def _make(self, build: Build, files: dict[str, str], compilers: dict[str, Installed]) -> None:
        # First, because a generator may compile the types.
        for pinned in build.dependencies.glob("go.*"):
            shutil.copy(pinned, build.folder)
        with (build.folder / "go.mod").open("a", encoding="utf-8") as go_mod:
            go_mod.write(files[_REQUIRED])
        super()._make(build, files, compilers)

    def compile(self, build: Build) -> None:
        command = [build.toolchain.path, *_BUILD, "-o", "bin/worker", "."]
        environment = _environment(build.codec) | build.codec.header.build_environment
        run_step("go build", command, cwd=build.folder, env=environment)
        if build.codec.dependencies:
            describe = [build.toolchain.path, "version", "-m", "bin/worker"]
            linked = run_step("go version", describe, cwd=build.folder, env=environment)
            check_linked(build.codec, (build.dependencies / "go.mod").read_text("utf-8"), linked)

    def launch(self, build: Build, data_bytes: int) -> Launch:
        # Go's runtime takes its settings from the environment, as in GOGC=200.
        flags = list(build.codec.header.runtime_flags)
        return Launch([*flags, str(build.folder / "bin" / "worker")], flags)


def _environment(codec: Codec) -> dict[str, str]:
    # Go would otherwise fetch a later release for a library that asks for one.
    return GO_ENVIRONMENT | ({"GOTOOLCHAIN": "local"} if codec.toolchain else {})


LANGUAGE = Go(Path(__file__).parent)
