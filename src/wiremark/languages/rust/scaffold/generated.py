"""The code that a codec's `generate` commands make of a project's .fbs."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

from wiremark.codegen.idl.fbs import FbsFile
from wiremark.data.model import Schema
from wiremark.errors import InputError
from wiremark.languages.scaffolder import SCHEMA_FOLDER, Project
from wiremark.system import tools
from wiremark.system.children import run_step

# flatc leaves these as they are, though Rust or its own code has a use for them.
_BROKEN_FIELDS = {"async", "await", "create", "dyn", "gen", "init_from_table", "try", "unpack"}
_BROKEN_TYPES = {
    "Box",
    "Default",
    "Follow",
    "Option",
    "Ordering",
    "Result",
    "Self",
    "String",
    "Vec",
}


class Generated(NamedTuple):
    # For lib.rs.
    lines: list[str]
    commands: list[str]


def generate(project: Project, held: Schema, folder: Path) -> Generated:
    header = project.codec.header
    if not header.generate:
        return Generated([], [])
    if header.idl != "fbs" or any(command[0] != "flatc" for command in header.generate):
        raise InputError(f"{project.codec.id}: a Rust project can run no generator but flatc")
    _check_names(project, held)
    schema = next(iter(project.idl_files))
    paths = {"schema.fbs": ["-o", "src", f"../{SCHEMA_FOLDER}/{schema}"]}
    commands = [[it for word in each for it in paths.get(word, [word])] for each in header.generate]
    for program, *arguments in commands:
        run_step(program, [tools.require(tools.FLATC).path, *arguments], cwd=folder)
    module = f"{schema.stem}_generated"
    source = (folder / "src" / f"{module}.rs").read_text("utf-8")
    path = "::".join([module, *re.findall(r"^pub mod (\w+) \{", source, re.MULTILINE)])
    lines = ["#[allow(warnings, clippy::all)]", "#[rustfmt::skip]", f"mod {module};", ""]
    return Generated([*lines, f"pub use {path} as fb;"], list(map(shlex.join, commands)))


def _check_names(project: Project, held: Schema) -> None:
    file = FbsFile(held, numbered=False)
    tables = [*file.tables.values(), *(it for u in file.unions.values() for _, it in u.members)]
    fields = {each.name for table in tables for each in table.fields}
    types = {each.name for each in tables} | {each.name for each in file.enums.values()}
    if broken := sorted(fields & _BROKEN_FIELDS | types & _BROKEN_TYPES):
        names = ", ".join(broken)
        raise InputError(f"{project.codec.id}: flatc's Rust does not compile with the name {names}")
