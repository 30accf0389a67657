"""A project's mapping to its IDL, and the form of the schema that the library loads."""

import json
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Any

from fastavro.schema import SchemaParseException, UnknownType, to_parsing_canonical_form

from wiremark.codegen.idl.proto import ProtoFile
from wiremark.data.model import Schema
from wiremark.errors import InputError
from wiremark.languages.language import Fetched
from wiremark.languages.node.emit.avro import declared_mapping
from wiremark.languages.node.emit.proto import mapping_module
from wiremark.languages.scaffolder import SCHEMA_FOLDER, Project
from wiremark.system import tools
from wiremark.system.children import run_step

GENERATOR = "scripts/generate.js"
# From the project's `src`.
_SCHEMAS = f"../../{SCHEMA_FOLDER}"


def mapping_files(project: Project, schema: Schema) -> dict[str, str]:
    match project.codec.header.idl:
        case "proto":
            file = ProtoFile(schema, numbered=False)
            loaded = "./schema.json" if loads_json(project) else f"{_SCHEMAS}/{_first(project)}"
            return {"mapping.js": mapping_module(schema, file, project.codec.header, loaded)}
        case "avro":
            (root,), mapping = declared_mapping(schema)
            given = json.loads(next(iter(project.idl_files.values())))
            # The mapping may need records or names that the file lacks, or it may be in parts.
            with suppress(SchemaParseException, UnknownType):
                if to_parsing_canonical_form(given) == to_parsing_canonical_form(root):
                    _copy_what_resolves(given, root)
            return {"mapping.js": mapping, "schema.json": json.dumps(root)}
        case None:
            return {}
        case other:
            raise InputError(f"{project.codec.id}: there is no {other} mapping for node")


def loads_json(project: Project) -> bool:
    """Whether the schema is protobufjs's JSON, which unlike a .proto has its imports inside."""
    names = (each.partition("@")[0] for each in project.codec.dependencies)
    return project.codec.header.idl == "proto" and "protobufjs" in names


def generate(project: Project, folder: Path, fetched: Fetched) -> list[str]:
    """Runs the generators, and gives their commands."""
    commands = []
    if loads_json(project):
        arguments = [GENERATOR, f"../{SCHEMA_FOLDER}", _first(project)]
        modules = {"NODE_PATH": str(fetched.folder / "node_modules")}
        run_step("protobufjs", [fetched.toolchain.path, *arguments], cwd=folder, env=modules)
        commands.append(shlex.join(["node", *arguments]))
    for program, *given in project.codec.header.generate:
        if program != tools.PROTOC.program:
            raise InputError(
                f"{project.codec.id}: a node project can run protoc, but not {program}"
            )
        arguments = [f"-I{_SCHEMAS}"]
        arguments += [_first(project) if each == "schema.proto" else each for each in given]
        run_step(program, [tools.require(tools.PROTOC).path, *arguments], cwd=folder / "src")
        commands.append(f"(cd src && {shlex.join([program, *arguments])})")
    return commands


def _first(project: Project) -> str:
    return str(next(iter(project.idl_files)))


def _copy_what_resolves(given: Any, ours: Any) -> None:
    """Defaults and aliases, which change no byte but let a reader take another version's."""
    if isinstance(given, list) and isinstance(ours, list):
        for pair in zip(given, ours, strict=True):
            _copy_what_resolves(*pair)
    elif isinstance(given, dict) and isinstance(ours, dict):
        for key in ("type", "fields", "items", "values"):
            _copy_what_resolves(given.get(key), ours.get(key))
        if "aliases" in given:
            ours["aliases"] = given["aliases"]
        # A library may refuse a union's default that is not of its first branch.
        first = ours["type"][0] if isinstance(ours["type"], list) else ours["type"]
        if "default" in given and (given["default"] is None) == (first == "null"):
            ours.setdefault("default", given["default"])
