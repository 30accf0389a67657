"""Writing a scaffold's module, and running Go's tools on it."""

import json
import os
import re
import shutil
from pathlib import Path

from wiremark.codegen.idl.avro import avro_text
from wiremark.data.model import Publication, Schema
from wiremark.errors import BuildError, InputError
from wiremark.languages.go import GO_ENVIRONMENT, LANGUAGE
from wiremark.languages.go.emit.proto_names import PROTO_PACKAGE
from wiremark.languages.go.emit.scalars import requirements
from wiremark.languages.go.scaffold.generation import (
    generate_commands,
    needs_own_proto,
    with_own_proto,
)
from wiremark.languages.go.scaffold.library import Library
from wiremark.languages.go.scaffold.manual import manual
from wiremark.languages.go.scaffold.module import Module, module_for
from wiremark.languages.go.toolchain.formatter import gofmt
from wiremark.languages.language import Fetched, Files, generators
from wiremark.languages.scaffolder import Manual, Project, Scaffolder, write_files
from wiremark.system import tools
from wiremark.system.children import run_step

_AVRO_FILE = "schema.avsc"
_EMBEDDING = f"""\
package {{package}}

import _ "embed"

//go:embed {_AVRO_FILE}
var avroSchema string
"""


class GoScaffolder(Scaffolder):
    def proto_options(self, names: Publication) -> dict[str, str]:
        return {"go_package": f'"{module_for(names).path}/{PROTO_PACKAGE}"'}

    def write(self, project: Project, folder: Path) -> Manual:
        header, module = project.codec.header, module_for(project.names)
        fetched = LANGUAGE.fetched(project.codec)
        schema = LANGUAGE.held_schema(project.schema, header)
        if needs_own_proto(project):
            schema = with_own_proto(project, schema, module, folder)
        mapping = LANGUAGE.idl_sources(schema, header)["mapping.go"] if header.idl else ""
        library = Library(project, schema, module, mapping)
        files = library.files() | _avro_files(project, schema, module)
        files |= {"testdata/records.jsonl": project.records, ".gitignore": "/bin/\n"}
        write_files(folder, files)
        _write_requirements(fetched, schema, module, folder)
        commands = generate_commands(project, module)
        needs = _generate(fetched, commands, folder)
        _finish(fetched, folder)
        return manual(project, library.types, module, folder, commands, needs)


def _avro_files(project: Project, schema: Schema, module: Module) -> Files:
    """go:embed cannot reach out of the module, so that has a copy of the schema."""
    if project.codec.header.idl != "avro":
        return {}
    first, *imported = project.idl_files.values()
    return {
        _AVRO_FILE: avro_text(schema) if imported else first,
        "schema.go": _EMBEDDING.format(package=module.package),
    }


def _write_requirements(fetched: Fetched, schema: Schema, module: Module, folder: Path) -> None:
    """From the go.mod and go.sum that the measured build starts from."""
    for pinned in fetched.folder.glob("go.*"):
        shutil.copyfile(pinned, folder / pinned.name)
    go_mod = (folder / "go.mod").read_text("utf-8")
    # Any patch release will do. `go mod tidy` raises it if a library needs more.
    go_mod = re.sub(r"^(go \d+\.\d+)\.\d+$", r"\1.0", go_mod, flags=re.MULTILINE)
    for copy in fetched.codec.copies.values():
        shutil.copytree(copy, folder / "third_party" / copy.name)
        moved = json.dumps(f"./third_party/{copy.name}", ensure_ascii=False)
        go_mod = go_mod.replace(json.dumps(str(copy), ensure_ascii=False), moved)
        go_mod = go_mod.replace(str(copy), moved)
    write_files(folder, {"go.mod": go_mod})
    edits = [f"-require={each.replace(' ', '@')}" for each in requirements(schema)]
    edits += [f"-tool={each}" for each in generators(fetched.codec)]
    command = [fetched.toolchain.path, "mod", "edit", f"-module={module.path}", *edits]
    run_step("go mod edit", command, cwd=folder, env=GO_ENVIRONMENT)


def _generate(fetched: Fetched, commands: list[str], folder: Path) -> list[str]:
    """Gives the IDL compilers that it ran, with their versions."""
    programs = {program for program, *_ in fetched.codec.header.generate}
    compilers = {n: tools.require(it) for n, it in tools.IDL_COMPILERS.items() if n in programs}
    folders = [fetched.folder / "bin", fetched.toolchain.path.parent]
    folders += [each.path.parent for each in compilers.values()]
    path = os.pathsep.join(map(str, [*folders, *os.get_exec_path()]))
    for command in commands:
        run_step(command.split()[0], ["sh", "-ec", command], cwd=folder, env={"PATH": path})
    return [f"{program} {each.version}" for program, each in compilers.items()]


def _finish(fetched: Fetched, folder: Path) -> None:
    go, codec = fetched.toolchain, fetched.codec
    environment = GO_ENVIRONMENT | codec.header.build_environment
    run_step("go mod tidy", [go.path, "mod", "tidy"], cwd=folder, env=environment)
    if (mapping := folder / "mapping.go").exists():
        # The emitters put parentheses around whatever could need them.
        gofmt(go, "-w", "-r", "(a) -> a", mapping)
    sources = (each for each in folder.rglob("*.go") if folder / "third_party" not in each.parents)
    gofmt(go, "-w", *sources)
    # A generator may take a name and write code that does not compile, as for a field `read`.
    try:
        build = [go.path, "build", "-trimpath", "-buildvcs=false", "."]
        run_step("go build", build, cwd=folder, env=environment)
    except BuildError as error:
        raise InputError(f"the scaffold of {codec.id} does not compile: {error}") from error
