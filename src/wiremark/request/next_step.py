"""The `wiremark scaffold` command for a plan, on the data as it was named."""

import shlex
from collections.abc import Iterable, Iterator
from dataclasses import replace

from wiremark.request.inputs import Inputs
from wiremark.request.request import Request
from wiremark.request.words import words


def scaffold_command(request: Request, place: int, codecs: Iterable[str], folder: str) -> str:
    """`place` is that of the dataset among the request's."""
    inputs = [each for given in request.inputs for each in _one_per_dataset(given)][place]
    # A sample whose name starts with a dash would pass for an option.
    samples = [f"./{e}" if e.startswith("-") and e != "-" else e for e in inputs.samples or ()]
    options = [
        *(("--shape", each) for each in inputs.shapes or ()),
        ("--select", inputs.select),
        ("--schema", inputs.schema_file),
        ("--type", inputs.type_name),
        *(("-I", each) for each in inputs.include or ()),
        ("--encoding", inputs.encoding),
        ("--infer", inputs.infer),
        ("--bytes", inputs.bytes_as),
        *(("--codec-path", each) for each in request.codec_paths),
        *(("--codec", each) for each in codecs),
        ("-o", folder),
    ]
    header = {None: [], True: ["--header"], False: ["--no-header"]}[inputs.header]
    flags = [str(word) for option in options if option[1] is not None for word in option]
    return shlex.join(["wiremark", "scaffold", *samples, *header, *flags])


def _one_per_dataset(inputs: Inputs) -> Iterator[Inputs]:
    if inputs.samples or inputs.schema_file:
        yield replace(inputs, shapes=None)
    yield from (Inputs(shapes=[name]) for name in words(inputs.shapes))
