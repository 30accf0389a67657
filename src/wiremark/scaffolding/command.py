"""Carrying out a request of `scaffold`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec

from wiremark.errors import InputError
from wiremark.languages.catalog import all_codecs, choose
from wiremark.languages.codec import Codec
from wiremark.report.formatting import listed
from wiremark.request.project import with_project
from wiremark.request.request import Request
from wiremark.request.words import patterns
from wiremark.scaffolding.checking import require_sound
from wiremark.scaffolding.projects import Outcome, write_projects
from wiremark.scaffolding.state import read_state
from wiremark.timing.progress import Progress


def scaffold_for(
    flags: Request, folder: Path, package: str | None, type_name: str | None, progress: Progress
) -> Outcome:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"-o {folder}: it is not a folder")
    # A project file gives the data as it does for `choose`, whose builds can then be used again.
    request = with_project(
        msgspec.structs.replace(flags, command="choose", timed=False), flags.project
    )
    inputs, *more = request.inputs
    if more:
        raise InputError(f"{request.project} has several samples; name the one to take")
    named = inputs.type_name if type_name is None else type_name
    inputs = replace(inputs, type_name=named, seed=request.seed or 0)
    known, earlier = all_codecs(request.codec_paths), read_state(folder)
    codecs = _one_per_language(known, patterns(flags.codecs))
    spoken = {each.language for each in codecs}
    others = [
        _earlier_codec(known, name, folder)
        for name in (earlier.codecs if earlier else ())
        if name.partition("/")[0] not in spoken
    ]
    if not (codecs or others):
        raise InputError(
            "name a library for each language, as in --codec java/protobuf --codec go/protobuf; "
            "`wiremark choose` finds them"
        )
    trial = Request(command="choose", timed=False, seed=request.seed, timeout=request.timeout)
    return write_projects(
        inputs,
        codecs or others,
        folder,
        package,
        keep_values=flags.keep_values,
        others=others if codecs else (),
        check=partial(require_sound, request=trial, progress=progress),
    )


def _one_per_language(known: Sequence[Codec], globs: Sequence[str]) -> list[Codec]:
    found: dict[str, Codec] = {}
    for glob in globs:
        matches = choose(known, language_names=(), patterns=[glob], every=False)
        if not (libraries := [each for each in matches if not each.is_floor]):
            raise InputError(f"--codec {glob}: the floor is only a yardstick; name a library")
        for codec in libraries:
            if (other := found.setdefault(codec.language, codec)).id != codec.id:
                raise InputError(f"--codec: give one per language, not {other.id} and {codec.id}")
            if lacks := codec.header.lacks:
                raise InputError(f"{codec.id} cannot {listed(lacks)}, and a project goes both ways")
    return list(found.values())


def _earlier_codec(known: Sequence[Codec], name: str, folder: Path) -> Codec:
    try:
        (codec,) = _one_per_language(known, [name])
    except (InputError, ValueError):
        raise InputError(
            f"{folder} has a project of {name}, which is no codec here; give its --codec-path "
            "again, or another --codec for its language"
        ) from None
    return codec
