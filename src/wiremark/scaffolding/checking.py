"""Trying the codecs on the data before anything is written, as `choose` does but untimed."""

import logging
from collections.abc import Iterator, Sequence

from wiremark.data.dataset import Dataset
from wiremark.errors import BuildError, InputError
from wiremark.execution.toolchains import out_of_reach
from wiremark.experiments.choice.measure import measure_candidates
from wiremark.experiments.codecs.benchmark import Job
from wiremark.experiments.context import new_context
from wiremark.languages.catalog import languages, usual_json_codec
from wiremark.languages.codec import Codec
from wiremark.languages.fit import fit
from wiremark.report.formatting import listed
from wiremark.request.request import Request
from wiremark.results.compat import Outcome
from wiremark.results.model import Cell, Results
from wiremark.scaffolding.plan import Plan
from wiremark.scaffolding.readme import cautions
from wiremark.system.scratch import scratch_folder
from wiremark.timing.progress import Progress

_log = logging.getLogger(__name__)


def require_sound(
    plan: Plan, codecs: Sequence[Codec], request: Request, progress: Progress
) -> None:
    """The folder's other codecs are tried too, if they share a format with one of these."""
    for codec in codecs:
        _require_converter(plan, codec)
    formats = {each.header.wire_format for each in codecs}
    tried = [each for each in plan.codecs if each.header.wire_format in formats]
    for codec in tried:
        languages()[codec.language].require_toolchain()
    if absent := out_of_reach(tried):
        raise BuildError(f"the registry of {listed(absent)} could not be reached")
    results = checked(plan.dataset, tried, request, progress)
    if causes := list(_faults(results)):
        is_built = all(cell.stage != "build" for cell in results.cells)
        raise (InputError if is_built else BuildError)(
            "\n  ".join(["these do not keep your data, so nothing was written:", *causes])
            + "\n`wiremark check` shows more, and `wiremark choose` finds codecs that do."
        )
    if len(formats := {each.header.wire_format for each in plan.codecs}) > 1:
        _log.warning(
            "warning: these projects write %s, and each can read only its own format",
            listed(sorted(formats)),
        )
    for codec in codecs:
        for caution in cautions(codec, plan.schema):
            _log.warning("warning: %s %s", codec.id, caution)


def checked(
    dataset: Dataset, codecs: Sequence[Codec], request: Request, progress: Progress
) -> Results:
    """A cell for each codec, and what each makes of the bytes of the others of its format."""
    with scratch_folder() as scratch:
        context = new_context(request, request.settings(), scratch, progress)
        measure_candidates([Job(dataset, each) for each in codecs], context)
    return context.results


def _faults(results: Results) -> Iterator[str]:
    unsound = {cell.codec: cell for cell in results.cells if not cell.kept_data}
    yield from (
        f"{name} is {_why(cell)}".replace("is failed", "failed") for name, cell in unsound.items()
    )
    for read in results.reads:
        if not read.kept_data and unsound.keys().isdisjoint((read.reader, read.writer)):
            yield f"{read.reader}, reading what {read.writer} wrote: {_why(read)}"


def _why(outcome: Cell | Outcome) -> str:
    differences = (f"{each.path}: {each.kind or 'another value'}" for each in outcome.differences)
    return f"{outcome.verdict} ({outcome.reason or next(differences, 'no reason given')})"


def _require_converter(plan: Plan, codec: Codec) -> None:
    """The language's usual JSON library must be able to hold the sample as it is."""
    reads_proto_json = plan.own and plan.own.describes(codec) and codec.header.idl == "proto"
    if reads_proto_json or not plan.dataset.texts:
        return
    reader = codec if codec.header.wire_format == "json" else usual_json_codec(codec.language)
    held = languages()[codec.language].held_schema(plan.schema_for(codec), reader.header)
    found = fit(reader.header, held)
    causes = [
        *filter(None, [found.why_unsupported(str)]),
        *(f"{path}: it cannot give a field this key" for path in found.renamed),
        *(f"{path}: it cannot tell which kind of value this is" for path in found.wrapped),
    ]
    if causes:
        raise InputError(
            f"the converter of {codec.id} reads JSON with {reader.id}, which would misread "
            f"{causes[0]}\nChange that in the JSON, or leave {codec.language} out."
        )
