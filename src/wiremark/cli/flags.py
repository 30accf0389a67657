"""The arguments and flags that several commands share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wiremark.cli import completion
from wiremark.report.sections.extra_tables import EXTRAS
from wiremark.request.inputs import BYTE_SPELLINGS, INFERENCES
from wiremark.request.request import EFFORTS, LEAST_TIMEOUT
from wiremark.request.words import one_of as one_of
from wiremark.request.words import words as words

Samples = Annotated[
    list[str] | None,
    Argument(
        metavar="[SAMPLE]...",
        help="One sample: JSON, CSV, Avro, Parquet or protobuf files, a folder, or - for stdin.",
    ),
]
Shapes = Annotated[
    list[str] | None,
    Option(
        "--shape",
        metavar="NAME",
        help="A built-in dataset. Repeatable.",
        autocompletion=completion.shapes,
    ),
]
Select = Annotated[
    str | None, Option("--select", metavar="a.b", help="The inner array that holds the records.")
]
Encoding = Annotated[
    str | None,
    Option("--encoding", metavar="NAME", help="Of the sample, as in windows-1252. Default: UTF-8."),
]
Header = Annotated[
    bool | None,
    Option(
        "--header/--no-header",
        help="Whether a table's first row names the columns. Needed if it looks like data.",
        show_default=False,
    ),
]
Infer = Annotated[
    str | None,
    Option(
        "--infer",
        metavar="full|basic",
        help="basic finds no times, UUIDs, decimals, enums or kinds of record. Default: full.",
        autocompletion=completion.one_of(lambda: list(INFERENCES)),
    ),
]
Include = Annotated[
    list[Path] | None,
    Option(
        "--include",
        "-I",
        metavar="DIR",
        help="Where the schema's imports and references are looked for. Repeatable.",
    ),
]
BytesAs = Annotated[
    str | None,
    Option(
        "--bytes",
        metavar="hex|base64",
        help="How to read bytes whose text could be either.",
        autocompletion=completion.one_of(lambda: list(BYTE_SPELLINGS)),
    ),
]
SchemaFile = Annotated[
    Path | None,
    Option(
        "--schema",
        metavar="FILE",
        help="A JSON Schema, OpenAPI, .proto, descriptor set or Avro file.",
    ),
]
TypeName = Annotated[
    str | None, Option("--type", metavar="NAME", help="The records' type within --schema.")
]
Project = Annotated[
    Path | None,
    Option(
        "--project", metavar="FILE", help="Default: the nearest wiremark.toml, if it is needed."
    ),
]
_SEED = Option(
    "--seed",
    metavar="N",
    help="For subsets, generated data and order. Default: 0.",
    show_default=False,
)
_EFFORT = Option(
    "--effort",
    metavar="|".join(EFFORTS),
    help="How many rounds. Default: normal.",
    autocompletion=completion.efforts,
    show_default=False,
)
Seed = Annotated[int, _SEED]
Effort = Annotated[str, _EFFORT]
# Where a project file may give the value.
OptionalSeed = Annotated[int | None, _SEED]
OptionalEffort = Annotated[str | None, _EFFORT]
Languages = Annotated[
    list[str] | None,
    Option(
        "--lang",
        metavar="go,java",
        help="Only these languages.",
        autocompletion=completion.languages,
    ),
]
Every = Annotated[bool, Option("--all", help="Every codec, not just the core set.")]
Codecs = Annotated[
    list[str] | None,
    Option(
        "--codec",
        metavar="GLOB",
        help="Just these; ID@VERSION for a release. Repeatable.",
        autocompletion=completion.codecs,
    ),
]
CodecPaths = Annotated[
    list[Path] | None, Option("--codec-path", metavar="DIR", help="Add your own codec files.")
]
Toolchains = Annotated[
    list[str] | None,
    Option("--toolchain", metavar="java@21", help="A language's release. Repeat it to compare."),
]
Shard = Annotated[
    str | None, Option("--shard", metavar="K/N", help="Do the Kth of N parts, for `merge`.")
]
Cluster = Annotated[
    str | None, Option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler's hosts.")
]
Resume = Annotated[
    bool, Option("--resume", help="Finish the interrupted run in -o, or else the latest one.")
]
Output = Annotated[
    Path | None,
    Option("-o", "--output", metavar="DIR", help="Default: a new folder in ./wiremark-results."),
]
KeepBytes = Annotated[bool, Option("--keep-bytes", help="Save each encoded record in DIR/bytes.")]
KeepValues = Annotated[
    bool,
    Option("--keep-values", help="Let the sample's values into results, reports and logs."),
]
Redact = Annotated[
    bool, Option("--redact", help="Hide field names and error text too, and show no value here.")
]
Timeout = Annotated[
    float | None,
    Option(
        "--timeout",
        metavar="SECONDS",
        min=LEAST_TIMEOUT,
        help="How long one step of a worker may take.",
    ),
]
Show = Annotated[
    list[str] | None,
    Option(
        "--show",
        metavar="LIST",
        help=f"More tables: {', '.join(EXTRAS)}, or all.",
        autocompletion=completion.some_of(lambda: [*EXTRAS, "all"]),
    ),
]


def extras(show: Sequence[str] | None) -> list[str]:
    chosen = [one_of("--show", word, [*EXTRAS, "all"]) for word in words(show)]
    return list(EXTRAS) if "all" in chosen else chosen
