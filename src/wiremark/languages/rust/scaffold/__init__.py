"""A crate with a library and a converter. See docs/languages/rust.md."""

from pathlib import Path

from wiremark.data.model import ListOf, MapOf, Optional, Scalar, Schema
from wiremark.errors import InputError
from wiremark.languages.rust import LANGUAGE
from wiremark.languages.rust.emit.plain import RustTypes
from wiremark.languages.rust.scaffold.generated import generate
from wiremark.languages.rust.scaffold.imports import tidy_imports
from wiremark.languages.rust.scaffold.json_files import DESCRIPTORS, descriptor_set, template
from wiremark.languages.rust.scaffold.library import lib_file, library_files
from wiremark.languages.rust.scaffold.manifest import cargo_files, crate_name, dependencies
from wiremark.languages.rust.scaffold.manual import manual
from wiremark.languages.rust.scaffold.pruning import RUST, with_features
from wiremark.languages.rust.toolchain import cargo
from wiremark.languages.rust.toolchain.rustfmt import STYLE, rustfmt
from wiremark.languages.scaffolder import Manual, Project, Scaffolder, write_files


class RustScaffolder(Scaffolder):
    def write(self, project: Project, folder: Path) -> Manual:
        codec, header = project.codec, project.codec.header
        if header.lacks:
            raise InputError(f"{codec.id} cannot {header.lacks[0]}, which a project must")
        toolchain = LANGUAGE.require_toolchain(codec.toolchain)
        types = RustTypes(LANGUAGE.held_schema(project.schema, header), header)
        modules = library_files(project, types)
        used = dependencies(project, types, modules.values())
        crate = crate_name(project, used)
        generated = generate(project, types.schema, folder)
        modules["lib.rs"] = lib_file(project, types, modules, generated.lines)
        modules["main.rs"] = RUST.renamed(template("main.rs"), {"library": crate})
        test = with_features(template("round_trip.rs"), _test_features(project, types.schema))
        sources = {f"src/{name}": source for name, source in modules.items()}
        sources["tests/round_trip.rs"] = RUST.renamed(tidy_imports(test), {"library": crate})
        others = {
            ".gitignore": "/target\n",
            "rustfmt.toml": "".join(f'{name} = "{value}"\n' for name, value in STYLE.items()),
            "tests/records.jsonl": project.records,
        }
        write_files(folder, sources | others | cargo_files(crate, used, header))
        if project.reads_proto_json:
            (folder / DESCRIPTORS).write_bytes(descriptor_set(project.names.descriptor))
        rustfmt(toolchain, [folder / name for name in sources])
        cargo.lock(folder, toolchain)
        return manual(project, types, crate, folder, generated.commands)


def _test_features(project: Project, held: Schema) -> list[str]:
    """What the round-trip test must allow for."""
    used = held.types()
    fields = [each for struct in held.structs.values() for each in struct.fields]
    optionals = [each.inner for each in used if isinstance(each, Optional)]
    is_respelled = (
        project.reads_proto_json
        or any(isinstance(each, Scalar) and each.is_irregular for each in used)
        or any(each.omits_default for each in fields)
    )
    features = {
        "loses_empty": project.codec.header.idl == "proto"
        and any(isinstance(each, ListOf | MapOf) for each in optionals),
        "same_spelling": not is_respelled,
        "f32": Scalar.F32 in used,
    }
    return [name for name, holds in features.items() if holds]


SCAFFOLDER = RustScaffolder()
