"""Running the codec's own protoc commands on a scaffold's schema."""

import shlex
from pathlib import Path

from wiremark.errors import InputError
from wiremark.languages.csharp.emit.proto_classes import file_namespace
from wiremark.languages.csharp.scaffold.editing import used_names
from wiremark.languages.scaffolder import SCHEMA_FOLDER, Project
from wiremark.system.children import run_step
from wiremark.system.tools import PROTOC, require


def generate(project: Project, folder: Path, output: str) -> list[str]:
    """Fill `output` under the folder, and give the commands that do so again."""
    replacements = {
        "schema.proto": [f"--proto_path=../{SCHEMA_FOLDER}", *map(str, project.idl_files)],
        # With a folder for each namespace, two .proto files may have the same name.
        "--csharp_out=.": [f"--csharp_out={output}", "--csharp_opt=base_namespace="],
    }
    commands = []
    for program, *given in project.codec.header.generate:
        if program != PROTOC.program:
            raise InputError(f"{project.codec.id} runs {program}; a C# scaffold runs only protoc")
        arguments = [each for word in given for each in replacements.get(word, [word])]
        (folder / output).mkdir(parents=True, exist_ok=True)
        run_step(program, [require(PROTOC).path, *arguments], cwd=folder)
        commands.append(shlex.join([program, *arguments]))
    return commands


def check_global_types(project: Project, sources: list[str]) -> None:
    """A message in no namespace would hide the framework's class of its name."""
    files, used = [project.names.descriptor.file], set[str]().union(*map(used_names, sources))
    for file in files:
        files += [each for each in file.dependencies if each not in files]
        names = (
            [] if file_namespace(file) else [*file.message_types_by_name, *file.enum_types_by_name]
        )
        if hiding := used.intersection(names):
            raise InputError(
                f"{file.name} has no package, so in C# its {min(hiding)} would hide another type; "
                "give the file an `option csharp_namespace`"
            )
