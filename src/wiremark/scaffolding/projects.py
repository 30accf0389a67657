"""Writing the schema and every language's project, in a scratch folder and then in the user's."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from wiremark.errors import InputError
from wiremark.languages.catalog import languages, usual_json_codec
from wiremark.languages.codec import Codec
from wiremark.languages.scaffolder import SCHEMA_FOLDER, Manual, Project, write_files
from wiremark.request.inputs import Inputs
from wiremark.scaffolding.folder import File, carry_out, files_under, planned
from wiremark.scaffolding.idls import BUF_CONFIG, IdlFiles, idl_of, root_descriptor, written_idl
from wiremark.scaffolding.own_avro import with_avro_names
from wiremark.scaffolding.plan import Plan, plan_for
from wiremark.scaffolding.readme import folder_readme, project_readme
from wiremark.scaffolding.records import generated_lines, sample_lines
from wiremark.scaffolding.state import STATE_FILE, State, read_state, state_text
from wiremark.system.scratch import scratch_folder


@dataclass(frozen=True)
class Outcome:
    # Paths in the folder.
    written: list[str]
    removed: list[str]
    # By language, for each project that was generated.
    manuals: dict[str, Manual]


def write_projects(
    inputs: Inputs,
    codecs: Sequence[Codec],
    folder: Path,
    package: str | None = None,
    *,
    keep_values: bool = False,
    others: Sequence[Codec] = (),
    check: Callable[[Plan, Sequence[Codec]], None] = lambda *_: None,
) -> Outcome:
    """`others` are those of the folder's other projects, which stay unless the schema changes.

    `check` may refuse the codecs whose projects are about to be written.
    """
    earlier = read_state(folder)
    ours = earlier.files if earlier else {}
    plan = plan_for(inputs, sorted([*codecs, *others], key=lambda it: it.id), package, earlier)
    with scratch_folder() as scratch:
        idls = _write_schema(plan, scratch / SCHEMA_FOLDER)
        if earlier and _has_changed(earlier, plan, files_under(scratch)):
            codecs, others = plan.codecs, ()
        projects = [_project(plan, it, idls, scratch, inputs.seed, keep_values) for it in codecs]
        check(plan, codecs)
        manuals = {each.codec.language: _write_project(each, scratch) for each in projects}
        schema_files = list(files_under(scratch / SCHEMA_FOLDER))
        write_files(scratch, {"README.md": folder_readme(plan, schema_files)})
        files = files_under(scratch)
    staying = {each.language for each in others}
    kept = {name: it for name, it in ours.items() if PurePosixPath(name).parts[0] in staying}
    steps = planned(folder, {name: None for name in ours if name not in kept} | files, ours)
    state = State(
        {each.id: each.header.wire_format for each in plan.codecs},
        plan.schema,
        plan.json_schema,
        plan.own.copy if plan.own else None,
        dict(sorted((kept | {name: each.digest for name, each in files.items()}).items())),
    )
    if state != earlier:
        steps[STATE_FILE] = File(state_text(state).encode())
    carry_out(folder, steps)
    written = [name for name, file in steps.items() if file]
    return Outcome(written, [name for name, file in steps.items() if not file], manuals)


def _write_schema(plan: Plan, folder: Path) -> dict[str, IdlFiles]:
    """The files of each IDL that a project is built from or described by."""
    folder.mkdir()
    if own := plan.own:
        own.copy.write(folder)
    options = {
        name: value
        for codec in plan.codecs
        if idl_of(codec) == "proto"
        for name, value in languages()[codec.language]
        .scaffolder()
        .proto_options(plan.names)
        .items()
    }
    idls: dict[str, IdlFiles] = {}
    for codec in plan.codecs:
        if not (idl := idl_of(codec)) or idl in idls:
            continue
        if own and own.describes(codec):
            if codec.header.idl:
                idls[idl] = own.idl_files()
                made = {
                    str(at): text for at, text in idls[idl].items() if not (folder / at).exists()
                }
                write_files(folder, made)
            continue
        idls[idl] = written_idl(idl, plan.schema_for(codec), dict(sorted(options.items())))
        made = {str(path): text for path, text in idls[idl].items()}
        if taken := [name for name in made if (folder / name).exists()]:
            raise InputError(
                f"your schema has a file {taken[0]}, which {codec.id} needs; rename it"
            )
        write_files(folder, made | ({"buf.yaml": BUF_CONFIG} if idl == "proto" else {}))
    return idls


def _has_changed(earlier: State, plan: Plan, files: Mapping[str, File]) -> bool:
    if (earlier.schema, earlier.json_schema) != (plan.schema, plan.json_schema):
        return True
    return any(earlier.files.get(name, each.digest) != each.digest for name, each in files.items())


def _project(
    plan: Plan,
    codec: Codec,
    idls: Mapping[str, IdlFiles],
    scratch: Path,
    seed: int,
    keep_values: bool,
) -> Project:
    schema, idl, own, names = plan.schema_for(codec), codec.header.idl, plan.own, plan.names
    is_given = bool(idl and own and own.describes(codec))
    message = own.source.root if own and is_given and idl == "proto" else None
    if keep_values:
        records = sample_lines(plan.dataset.for_format(codec.header.wire_format), message)
    else:
        records = generated_lines(schema, own.given if own else None, message, seed)
    if idl == "proto":
        full_name = message.full_name if message else f"{names.package}.{names.root}"
        descriptor = root_descriptor(scratch / SCHEMA_FOLDER, idls[idl], full_name)
        schema = replace(schema, published=replace(names, descriptor=descriptor))
    elif own and is_given:
        schema = with_avro_names(schema, own.source)
    files = idls[idl] if idl else {}
    return Project(codec, usual_json_codec(codec.language), schema, files, is_given, records)


def _write_project(project: Project, scratch: Path) -> Manual:
    language = project.codec.language
    (scratch / language).mkdir()
    manual = languages()[language].scaffolder().write(project, scratch / language)
    write_files(scratch / language, {"README.md": project_readme(project, manual)})
    return manual
