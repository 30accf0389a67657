"""The Python API, which the package itself offers."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

import msgspec
from msgspec.structs import replace

from wiremark.analysis.plans import decisions
from wiremark.data.limits import room_to_recurse
from wiremark.errors import BuildError as BuildError
from wiremark.errors import InputError as InputError
from wiremark.execution.choosing import chosen
from wiremark.execution.perform import performed
from wiremark.report.advice.as_json import plans_json
from wiremark.report.rows import Row as Row
from wiremark.report.rows import rows as rows
from wiremark.request.inputs import Inputs
from wiremark.request.project import with_project
from wiremark.request.request import Request
from wiremark.request.terms import in_both_roles, question_about
from wiremark.request.words import listed, words
from wiremark.results.files import read_results
from wiremark.results.model import Cell as Cell
from wiremark.results.model import Results as Results
from wiremark.results.sharing import for_sharing
from wiremark.results.terms import Terms
from wiremark.system.scratch import scratch_folder
from wiremark.timing.progress import Progress

StrPath: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = StrPath | Sequence[StrPath] | None
Names: TypeAlias = str | Sequence[str] | None


class PlanTerms(TypedDict, total=False):
    """Each as its flag takes it, such as `rate="2000000000/day"`."""

    baselines: Names
    baseline_compression: str | None
    bandwidth: str | None
    rate: str | None
    transport: str | None
    compression: str | None
    batched: bool
    reads: float | None
    wire_format: str | None
    own_types: bool
    allow: Names


def run(
    sample: Paths = None,
    *,
    shapes: Names = None,
    select: str | None = None,
    schema: StrPath | None = None,
    type_name: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    infer: Literal["full", "basic"] | None = None,
    include: Paths = None,
    bytes_as: Literal["hex", "base64"] | None = None,
    project: StrPath | None = None,
    lang: Names = None,
    codecs: Names = None,
    all_codecs: bool = False,
    codec_paths: Paths = None,
    toolchains: Names = None,
    effort: Literal["quick", "normal", "thorough"] | None = None,
    ops: Names = None,
    seed: int | None = None,
    keep_values: bool = False,
    redact: bool = False,
    output: StrPath | None = None,
) -> Results:
    """Verify each codec on every record, then measure and rank those that ran.

    The arguments are those of `wiremark run`. Files are kept only with `output`.
    """
    request = replace(
        _choice(lang, codecs, all_codecs, codec_paths, toolchains),
        inputs=_inputs(
            sample, shapes, select, schema, type_name, encoding, header, infer, include, bytes_as
        ),
        effort=effort,
        ops=listed(ops),
        seed=seed,
        keep_values=keep_values,
        redact=redact,
    )
    return _perform(request, project, output)


def check(
    sample: Paths = None,
    *,
    shapes: Names = None,
    select: str | None = None,
    schema: StrPath | None = None,
    type_name: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    infer: Literal["full", "basic"] | None = None,
    include: Paths = None,
    bytes_as: Literal["hex", "base64"] | None = None,
    project: StrPath | None = None,
    lang: Names = None,
    codecs: Names = None,
    all_codecs: bool = False,
    codec_paths: Paths = None,
    toolchains: Names = None,
    seed: int | None = None,
    keep_values: bool = False,
    redact: bool = False,
    output: StrPath | None = None,
) -> Results:
    """Verify each codec on every record and measure sizes, as `wiremark check` does."""
    request = replace(
        _choice(lang, codecs, all_codecs, codec_paths, toolchains),
        command="check",
        timed=False,
        inputs=_inputs(
            sample, shapes, select, schema, type_name, encoding, header, infer, include, bytes_as
        ),
        seed=seed,
        keep_values=keep_values,
        redact=redact,
    )
    return _perform(request, project, output)


def choose(
    sample: Paths = None,
    *,
    writers: Names = None,
    readers: Names = None,
    lang: Names = None,
    shapes: Names = None,
    select: str | None = None,
    schema: StrPath | None = None,
    type_name: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    infer: Literal["full", "basic"] | None = None,
    include: Paths = None,
    bytes_as: Literal["hex", "base64"] | None = None,
    project: StrPath | None = None,
    codecs: Names = None,
    codec_paths: Paths = None,
    effort: Literal["quick", "normal", "thorough"] | None = None,
    seed: int | None = None,
    keep_values: bool = False,
    redact: bool = False,
    output: StrPath | None = None,
    **terms: Unpack[PlanTerms],
) -> Results:
    """Measure all that these languages could share, as `wiremark choose` does. See `plans`."""
    request = replace(
        _choice(None, codecs, False, codec_paths, None),
        command="choose",
        inputs=_inputs(
            sample, shapes, select, schema, type_name, encoding, header, infer, include, bytes_as
        ),
        terms=_terms(writers, readers, lang, terms),
        effort=effort,
        seed=seed,
        keep_values=keep_values,
        redact=redact,
    )
    return _perform(request, project, output)


def plans(
    results: Results,
    *,
    writers: Names = None,
    readers: Names = None,
    lang: Names = None,
    **terms: Unpack[PlanTerms],
) -> list[dict[str, Any]]:
    """As in `wiremark advise --json`. The terms that `choose` had hold unless others are given."""
    question = question_about(results, _terms(writers, readers, lang, terms))
    if not question.writers:
        raise InputError("plans need `writers` and `readers`, or the results of `choose`")
    return plans_json(decisions(results, question))


def scaffold(
    sample: Paths = None,
    *,
    output: StrPath,
    codecs: Names = None,
    package: str | None = None,
    shapes: Names = None,
    select: str | None = None,
    schema: StrPath | None = None,
    type_name: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    infer: Literal["full", "basic"] | None = None,
    include: Paths = None,
    bytes_as: Literal["hex", "base64"] | None = None,
    project: StrPath | None = None,
    codec_paths: Paths = None,
    seed: int | None = None,
    keep_values: bool = False,
) -> list[Path]:
    """Write one schema and a project per codec, as `wiremark scaffold` does.

    Returns the files that are new or changed.
    """
    # It loads protobuf, which the other functions should not wait for.
    from wiremark.scaffolding.command import scaffold_for

    request = replace(
        _choice(None, codecs, False, codec_paths, None),
        inputs=_inputs(
            sample, shapes, select, schema, None, encoding, header, infer, include, bytes_as
        ),
        project=None if project is None else Path(project),
        seed=seed,
        keep_values=keep_values,
    )
    with room_to_recurse():
        done = scaffold_for(request, Path(output), package, type_name, Progress())
    return [Path(output, each) for each in done.written]


def load_results(path: StrPath) -> Results:
    """A results.json of this or any earlier release, or the folder that holds one."""
    with room_to_recurse():
        return read_results(Path(path))


def _inputs(
    sample: Paths,
    shapes: Names,
    select: str | None,
    schema: StrPath | None,
    type_name: str | None,
    encoding: str | None,
    header: bool | None,
    infer: str | None,
    include: Paths,
    bytes_as: str | None,
) -> tuple[Inputs, ...]:
    schema_file = None if schema is None else Path(schema)
    folders = [Path(each) for each in _paths(include)]
    return Inputs(
        _paths(sample),
        listed(shapes),
        select,
        schema_file,
        type_name,
        encoding,
        header,
        infer,
        folders,
        bytes_as,
    ).if_given()


def _choice(lang: Names, codecs: Names, every: bool, paths: Paths, toolchains: Names) -> Request:
    return Request(
        languages=listed(lang),
        every=every,
        codecs=listed(codecs),
        codec_paths=tuple(map(Path, _paths(paths))),
        toolchains=listed(toolchains),
    )


def _terms(writers: Names, readers: Names, lang: Names, terms: PlanTerms) -> Terms:
    if unknown := sorted(terms.keys() - PlanTerms.__annotations__.keys()):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
    try:
        typed = Terms.of({**terms, "writers": writers, "readers": readers})
    except msgspec.ValidationError as error:
        raise InputError(f"a term is written as on the command line: {error}") from error
    return in_both_roles(typed, words(lang))


def _paths(paths: Paths) -> list[str]:
    given = [paths] if isinstance(paths, str | os.PathLike) else paths or []
    try:
        return [os.fspath(each) for each in given]
    except TypeError as error:
        raise InputError(f"give paths of files, not their content: {error}") from error


def _perform(request: Request, project: StrPath | None, output: StrPath | None) -> Results:
    with room_to_recurse(), scratch_folder() as scratch:
        request = with_project(request, None if project is None else Path(project))
        carried_out = chosen if request.command == "choose" else performed
        with carried_out(request, Path(output or scratch), Progress()) as (results, _):
            if not results.complete:
                raise KeyboardInterrupt
            return for_sharing(results)
