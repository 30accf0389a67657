"""wiremark scaffold"""

import shlex
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Option

from wiremark.cli import completion, flags
from wiremark.cli.progress import shown_progress
from wiremark.languages.scaffolder import SCHEMA_FOLDER
from wiremark.report.formatting import counted
from wiremark.report.layout import printable
from wiremark.request.inputs import Inputs
from wiremark.request.request import Request


def scaffold(
    output: Annotated[
        Path,
        Option("-o", "--output", metavar="DIR", help="A new folder, or that of an earlier run."),
    ],
    samples: flags.Samples = None,
    codecs: Annotated[
        list[str] | None,
        Option(
            "--codec",
            metavar="ID",
            help="One per language; ID@VERSION for a release. Default: those that DIR has.",
            autocompletion=completion.codecs,
        ),
    ] = None,
    package: Annotated[
        str | None,
        Option("--package", metavar="shop.events.v1", help="Default: from the sample's name."),
    ] = None,
    type_name: Annotated[
        str | None,
        Option("--type", metavar="NAME", help="The records' type: its name, or which in --schema."),
    ] = None,
    shapes: flags.Shapes = None,
    select: flags.Select = None,
    schema_file: flags.SchemaFile = None,
    encoding: flags.Encoding = None,
    header: flags.Header = None,
    infer: flags.Infer = None,
    include: flags.Include = None,
    bytes_as: flags.BytesAs = None,
    project: flags.Project = None,
    codec_paths: flags.CodecPaths = None,
    keep_values: Annotated[
        bool, Option("--keep-values", help="Test with the sample's records, not generated ones.")
    ] = False,
    seed: flags.OptionalSeed = None,
    timeout: flags.Timeout = None,
) -> None:
    """Write one schema, and for each language a project that encodes and decodes your data."""
    # It loads protobuf, which the other commands should not wait for.
    from wiremark.scaffolding.command import scaffold_for

    request = Request(
        inputs=Inputs(
            samples, shapes, select, schema_file, None, encoding, header, infer, include, bytes_as
        ).if_given(),
        project=project,
        codecs=codecs or (),
        codec_paths=codec_paths or (),
        keep_values=keep_values,
        seed=seed,
        timeout=timeout,
    )
    with shown_progress() as progress:
        outcome = scaffold_for(request, output, package, type_name, progress)
    lines = [
        *_listing("Wrote", output, outcome.written),
        *_listing("Removed", output, outcome.removed),
    ]
    lines = [*(lines or [f"{output} is up to date."]), "", "To build and test:"]
    for language, manual in outcome.manuals.items():
        steps = [f"cd {shlex.quote(str(output / language))}", *manual.test]
        lines.append(f"  ({' && '.join(steps)})")
    print("\n".join(map(printable, lines)))


def _listing(verb: str, folder: Path, names: list[str]) -> list[str]:
    """A project's files are counted, and the others named."""
    projects = Counter(
        top
        for top, slash, _ in (name.partition("/") for name in names)
        if slash and top != SCHEMA_FOLDER
    )
    lines = [f"  {name}" for name in names if name.partition("/")[0] not in projects]
    lines += [f"  {name}/ ({counted(count, 'file')})" for name, count in projects.items()]
    return [f"{verb} in {folder}:", *lines] if lines else []
