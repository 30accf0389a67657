"""Carrying out a request of `choose`."""

import dataclasses
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from wiremark.analysis.advice import Question
from wiremark.analysis.plans import decisions
from wiremark.errors import BuildError
from wiremark.execution.perform import announce
from wiremark.execution.resume import context_in
from wiremark.execution.toolchains import out_of_reach
from wiremark.experiments.choice.candidates import candidates_for
from wiremark.experiments.choice.measure import measure_candidates
from wiremark.experiments.codecs.benchmark import Job
from wiremark.languages.catalog import languages
from wiremark.report.advice.plan_wording import provisional
from wiremark.request.request import Request
from wiremark.request.terms import checked, in_both_roles
from wiremark.request.words import words
from wiremark.results.model import Results
from wiremark.timing.progress import Progress

_log = logging.getLogger(__name__)


@contextmanager
def chosen(
    request: Request, output: Path | None, progress: Progress
) -> Iterator[tuple[Results, Path]]:
    """The results and their folder, in which no other run writes until the block ends."""
    terms = request.terms
    if not (terms.writers or terms.readers):
        terms = in_both_roles(terms, words(request.languages))
    # A project's further operations and toolchains are for its runs.
    request = replace(request, terms=terms, ops=(), threads=None, calls=None, collect_between=False)
    question = checked(terms)
    candidates = candidates_for(request, question)
    datasets, codecs = candidates.datasets, candidates.codecs()
    settings = request.settings(codecs, candidates.known)
    settings.choice = candidates.record(codecs)
    for name in question.languages:
        languages()[name].require_toolchain()
    if absent := out_of_reach(candidates.baselines):
        raise BuildError(f"--baseline: the registry of {absent[0]} could not be reached")
    jobs = [Job(dataset, codec, settings.ops) for dataset in datasets for codec in codecs]
    with context_in(output, request, settings, progress) as context:
        with context.recording():
            announce(jobs, settings)
            asked = dataclasses.replace(
                question, baselines=tuple(c.id for c in candidates.baselines)
            )
            measure_candidates(jobs, context, asked, partial(_say_early, asked))
        yield context.results, context.folder


def _say_early(question: Question, results: Results, finalists: int) -> None:
    for decision in decisions(results, question):
        _log.info("provisional answer for %s: %s", decision.dataset, provisional(decision))
    screened = sum(cell.is_timed and not cell.floor for cell in results.cells)
    _log.info("%d of %d could still win, and get fresh rounds", finalists, screened)
