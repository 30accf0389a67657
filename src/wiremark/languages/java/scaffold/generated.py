"""Running the codec's generator into the project, and the commands that do so again."""

import re
import shlex
from pathlib import Path

from wiremark.errors import BuildError, InputError
from wiremark.languages.java import LANGUAGE
from wiremark.languages.java.scaffold.avro_details import with_given_details
from wiremark.languages.java.toolchain.maven import DEPENDENCY_PLUGIN
from wiremark.languages.language import Build, generators
from wiremark.languages.scaffolder import SCHEMA_FOLDER, Project, write_files
from wiremark.system import tools
from wiremark.system.children import run_step

MAIN = "src/main/java"
_SHARED = f"../{SCHEMA_FOLDER}"
_GENERATORS = "target/generators"


class Generator:
    def __init__(self, project: Project, emitted: dict[str, str]) -> None:
        self._project, header = project, project.codec.header
        self._inputs = [f"{_SHARED}/{path}" for path in project.idl_files]
        # The IDL as Java needs it, where that differs from the shared file. The bytes do not.
        self.own_idl: dict[str, str] = {}
        if header.idl == "proto":
            self._inputs.insert(0, f"--proto_path={_SHARED}")
        for name in (each for each in emitted if each.startswith("schema.")):
            (path, shared), *_ = project.idl_files.items()
            text = (
                with_given_details(emitted[name], shared) if header.idl == "avro" else emitted[name]
            )
            if text != shared:
                self._inputs = [f"src/main/{header.idl}/{path.stem}{Path(name).suffix}"]
                self.own_idl = {self._inputs[0]: text}

    def run(self, folder: Path) -> list[str]:
        """Gives the packages that it wrote. The folder must have no other Java source yet."""
        write_files(folder, self.own_idl)
        (folder / MAIN).mkdir(parents=True)
        for program, *arguments in self._commands():
            try:
                run_step(program, [*self._start(program, folder), *arguments], cwd=folder)
            except BuildError as error:
                raise InputError(f"cannot generate Java from the schema: {error}") from error
        found = (path.parent.relative_to(folder / MAIN) for path in (folder / MAIN).rglob("*.java"))
        return sorted({".".join(each.parts) for each in found})

    def commands(self) -> list[str]:
        jars = generators(self._project.codec)
        copy = f"mvn {DEPENDENCY_PLUGIN}:copy -DoutputDirectory={_GENERATORS} -Dartifact="
        lines = [copy + each for each in jars]
        for program, *arguments in self._commands():
            class_path = ["-cp", f"{_GENERATORS}/*"] if program == "java" and jars else []
            lines.append(shlex.join([program, *class_path, *arguments]))
        return lines

    def needs(self) -> list[str]:
        programs = (program for program, *_ in self._commands())
        return [
            f"{each} {tools.require(tool).version}, only to generate the code again"
            for each in programs
            if (tool := tools.IDL_COMPILERS.get(each))
        ]

    def _start(self, program: str, folder: Path) -> list[str | Path]:
        if tool := tools.IDL_COMPILERS.get(program):
            return [tools.require(tool).path]
        fetched = LANGUAGE.fetched(self._project.codec)
        build = Build(fetched.codec, folder, fetched.folder, fetched.toolchain)
        return LANGUAGE.generator_command(build, program)

    def _commands(self) -> list[list[str]]:
        """The header's, which read and write a worker's build folder, for the project's paths."""
        commands = []
        for program, *arguments in self._project.codec.header.generate:
            command = [program, *(["-o", MAIN] if program == "flatc" else [])]
            for each in arguments:
                if each.startswith("schema."):
                    command += self._inputs
                else:
                    # A worker's Avro file is a protocol.
                    command.append("schema" if each == "protocol" else _with_output(each))
            commands.append(command)
        return commands


def _with_output(argument: str) -> str:
    return re.sub(r"(^|[=:])\.$", rf"\1{MAIN}", argument)
