"""What a project has from its IDL: the mapping, and protoc's modules or the Avro schema."""

import json
import shlex
import sys
from collections.abc import Collection
from keyword import iskeyword
from pathlib import Path

from fastavro.schema import to_parsing_canonical_form

from wiremark.data.model import Schema
from wiremark.errors import InputError
from wiremark.languages.python.emit import avro
from wiremark.languages.python.emit.proto_names import generated_module
from wiremark.languages.scaffolder import SCHEMA_FOLDER, Project
from wiremark.system import tools
from wiremark.system.children import run_step

AVRO_FILE = "schema.avsc"


def avro_files(project: Project, schema: Schema) -> tuple[str, str]:
    """The mapping module, and the schema that it loads."""
    file = avro.mapped_file(schema)
    needed, (text, *others) = file.declarations()[0], project.idl_files.values()
    # The mapping may need more records, which take no bytes, or one file in place of several.
    if others or to_parsing_canonical_form(json.loads(text)) != to_parsing_canonical_form(needed):
        text = json.dumps(needed, indent=2) + "\n"
    loaded = f"unannotated(json.loads(Path(__file__).with_name({AVRO_FILE!r}).read_bytes()))"
    return avro.mapping_module(file, loaded), text


def proto_modules(project: Project, libraries: Collection[str]) -> list[list[str]]:
    """The name of each module that protoc writes, in parts. They import one another by these."""
    if project.codec.header.idl != "proto":
        return []
    modules = [generated_module(str(path)) for path in project.idl_files]
    for path, parts in zip(project.idl_files, modules, strict=True):
        taken = parts[0] in sys.stdlib_module_names or parts[0] in {*libraries, "tests"} - {
            "google"
        }
        if taken or not all(each.isidentifier() and not iskeyword(each) for each in parts):
            advice = "move the file" if project.is_given else "choose another --package"
            raise InputError(f"Python cannot import the code of {path} by its path; {advice}")
    return modules


def generate(project: Project, folder: Path) -> list[str]:
    """Runs the codec's protoc commands on the project's schema, and gives them for a shell."""
    commands = []
    for program, *words in project.codec.header.generate:
        if program != tools.PROTOC.program:
            raise InputError(f"{project.codec.id}: a Python project can run only protoc")
        options = [each for each in words if each != "schema.proto"]
        arguments = [f"-I../{SCHEMA_FOLDER}", *options, "--pyi_out=.", *map(str, project.idl_files)]
        run_step(program, [tools.require(tools.PROTOC).path, *arguments], cwd=folder)
        commands.append(shlex.join([program, *arguments]))
    return commands
