"""wiremark schema"""

import json
import sys
from collections.abc import Callable
from typing import Annotated

from typer import Option

from wiremark.cli import completion, flags
from wiremark.cli.console import warn
from wiremark.codegen.idl.avro import avro_text
from wiremark.codegen.idl.fbs import fbs_text
from wiremark.codegen.idl.proto import ProtoFile
from wiremark.codegen.idl.proto_text import proto_text
from wiremark.codegen.idl.thrift import thrift_text
from wiremark.data.dataset import Dataset
from wiremark.data.jsonschema_writer import to_jsonschema
from wiremark.data.model import Schema
from wiremark.data.outline import outline
from wiremark.errors import InputError
from wiremark.languages.catalog import languages, usual_json_codec
from wiremark.request.inputs import Inputs
from wiremark.results.json_schema import results_schema

_WRITERS: dict[str, Callable[[Schema], str]] = {
    "outline": outline,
    "jsonschema": lambda schema: json.dumps(to_jsonschema(schema), indent=2) + "\n",
    "proto": lambda schema: proto_text(ProtoFile(schema, numbered=False)),
    "thrift": thrift_text,
    "fbs": fbs_text,
    "avro": avro_text,
}


def _forms() -> list[str]:
    return [*_WRITERS, *languages()]


def schema(
    samples: flags.Samples = None,
    shapes: flags.Shapes = None,
    select: flags.Select = None,
    schema_file: flags.SchemaFile = None,
    type_name: flags.TypeName = None,
    encoding: flags.Encoding = None,
    header: flags.Header = None,
    infer: flags.Infer = None,
    include: flags.Include = None,
    bytes_as: flags.BytesAs = None,
    form: Annotated[
        str | None,
        Option(
            "--as",
            metavar="FORM",
            help=f"{', '.join(_WRITERS)}, or a language. Default: outline.",
            autocompletion=completion.one_of(_forms),
        ),
    ] = None,
    seed: flags.Seed = 0,
    of_results: Annotated[
        bool, Option("--results", help="Print the JSON Schema of results.json instead.")
    ] = False,
) -> None:
    """Print the schema of a sample or a shape. Notes on it go to standard error."""
    form = flags.one_of("--as", form or ("jsonschema" if of_results else "outline"), _forms())
    if of_results:
        if samples or shapes or select or schema_file or type_name or form != "jsonschema":
            raise InputError("--results prints one JSON Schema, so it takes no data or other --as")
        sys.stdout.write(results_schema())
        return
    dataset, *others = Inputs(
        samples,
        shapes,
        select,
        schema_file,
        type_name,
        encoding,
        header,
        infer,
        include,
        bytes_as,
        seed,
    ).datasets()
    if others:
        raise InputError("`schema` takes one sample or one shape")
    sys.stdout.write(_written(dataset, form))
    sys.stdout.flush()
    for note in dataset.notes:
        warn(f"note: {note.path}: {note.text}")


def _written(dataset: Dataset, form: str) -> str:
    if form in _WRITERS:
        return _WRITERS[form](dataset.schema)
    language, codec = languages()[form], usual_json_codec(form)
    held = language.held_schema(dataset.for_format("json").schema, codec.header)
    return language.plain_types(held, codec)
