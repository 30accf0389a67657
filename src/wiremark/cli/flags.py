"""The arguments and flags that several commands share."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wiremark.cli import completion
from wiremark.errors import InputError
from wiremark.report.extra_tables import EXTRAS

Samples = Annotated[
    list[str] | None,
    Argument(
        metavar="[SAMPLE]...",
        help="JSON, JSON Lines, CSV or TSV files, a folder, or - for standard input: one sample.",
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
SchemaFile = Annotated[
    Path | None,
    Option("--schema", metavar="FILE", help="A JSON Schema, .proto or Avro file to use as it is."),
]
TypeName = Annotated[
    str | None, Option("--type", metavar="NAME", help="The records' type within --schema.")
]
Seed = Annotated[int, Option("--seed", metavar="N", help="For subsets, generated data and order.")]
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
Output = Annotated[
    Path | None,
    Option("-o", "--output", metavar="DIR", help="Default: a new folder in ./wiremark-results."),
]
KeepBytes = Annotated[bool, Option("--keep-bytes", help="Save each encoded record in DIR/bytes.")]
Redact = Annotated[bool, Option("--redact", help="Leave out values, map keys and error text.")]
Timeout = Annotated[
    float | None,
    Option("--timeout", metavar="SECONDS", min=0.1, help="How long one step of a worker may take."),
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


def words(values: Sequence[str] | None) -> list[str]:
    """A flag's values, whether it was repeated or given a list with commas."""
    parts = (part.strip().lower() for value in values or [] for part in value.split(","))
    return list(dict.fromkeys(filter(None, parts)))


def one_of(flag: str, word: str, known: Collection[str]) -> str:
    if word.lower() not in known:
        raise InputError(f"{flag}: unknown value {word!r}; choose from {', '.join(known)}")
    return word.lower()


def extras(show: Sequence[str] | None) -> list[str]:
    chosen = [one_of("--show", word, [*EXTRAS, "all"]) for word in words(show)]
    return list(EXTRAS) if "all" in chosen else chosen
