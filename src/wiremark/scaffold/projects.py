"""Writing the schema and every language's project into an empty folder."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wiremark.data.dataset import Dataset
from wiremark.data.importers import load_schema
from wiremark.data.model import Publication
from wiremark.languages.catalog import languages, usual_json_codec
from wiremark.languages.codec import Codec
from wiremark.languages.scaffolder import SCHEMA_FOLDER, Project, write_files
from wiremark.request.inputs import Inputs
from wiremark.scaffold.idls import IdlFiles, given_proto, root_descriptor, written_idl
from wiremark.scaffold.naming import publication
from wiremark.scaffold.publishing import published
from wiremark.scaffold.readme import project_readme
from wiremark.scaffold.records import records_for_test


def write_projects(
    inputs: Inputs,
    codecs: Sequence[Codec],
    folder: Path,
    package: str | None = None,
    *,
    keep_values: bool = False,
) -> None:
    own_name = None if inputs.schema_file else inputs.type_name
    (dataset,) = (replace(inputs, type_name=None) if own_name else inputs).datasets()
    names, given = publication(dataset.name, package, own_name), {}
    if path := inputs.schema_file:
        include = inputs.include or ()
        if message := load_schema(path, inputs.type_name, include).message:
            names = Publication(message.file.package or names.package, message.name, message)
            given = given_proto(message, [*include, *path.resolve().parents])
    options = {
        name: value
        for codec in codecs
        for name, value in languages()[codec.language].scaffolder().proto_options(names).items()
    }
    for codec in codecs:
        own = dataset.for_format(codec.header.wire_format)
        _write_project(own, names, given, options, codec, folder, keep_values)


def _write_project(
    dataset: Dataset,
    names: Publication,
    given: IdlFiles,
    options: dict[str, str],
    codec: Codec,
    folder: Path,
    keep_values: bool,
) -> None:
    schema, idl = published(dataset.schema, names), codec.header.idl
    is_given = idl == "proto" and bool(given)
    files = given if is_given else written_idl(idl, schema, options) if idl else {}
    write_files(folder / SCHEMA_FOLDER, {str(path): text for path, text in files.items()})
    if idl == "proto" and not is_given:
        descriptor = root_descriptor(folder / SCHEMA_FOLDER, files, names.root)
        schema = replace(schema, published=replace(names, descriptor=descriptor))
    records = records_for_test(dataset, keep_values=keep_values)
    project = Project(codec, usual_json_codec(codec.language), schema, files, is_given, records)
    own = folder / codec.language
    own.mkdir(parents=True)
    manual = languages()[codec.language].scaffolder().write(project, own)
    write_files(own, {"README.md": project_readme(project, manual)})
