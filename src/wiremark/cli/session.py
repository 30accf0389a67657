"""What the commands that write results have in common."""

from collections.abc import Sequence
from pathlib import Path

import typer
from msgspec.structs import replace

from wiremark.analysis.advice import DEFAULT_QUESTION, Question
from wiremark.analysis.cells import is_floor, ran
from wiremark.analysis.plans import Decision, decisions
from wiremark.cli.console import show_document, warn
from wiremark.cli.drawing import write_page
from wiremark.cli.progress import shown_progress
from wiremark.errors import BuildError
from wiremark.execution.perform import performed
from wiremark.report.advice.document import plans_document
from wiremark.report.sections import results_document
from wiremark.report.warnings import run_warnings
from wiremark.request.request import Request
from wiremark.results.layout import RESULTS_FILE
from wiremark.results.model import Results
from wiremark.results.runs import all_cells

_INTERRUPTED = 130


def carry_out(
    request: Request,
    output: Path | None,
    extras: Sequence[str],
    question: Question = DEFAULT_QUESTION,
) -> None:
    results, _ = run_and_show(request, output, extras, question)
    # One shard may have no unit, or none that ran, in a run that is sound as a whole.
    if not request.shard:
        require_a_measurement(results)


def run_and_show(
    request: Request,
    output: Path | None,
    extras: Sequence[str] = (),
    question: Question = DEFAULT_QUESTION,
) -> tuple[Results, Path]:
    with shown_progress() as progress, performed(request, output, progress) as (results, folder):
        page = write_page(results, folder, question) if request.timed else None
    conclude(results, folder, page, extras, question)
    return results, folder


def require_a_measurement(results: Results) -> None:
    cells = all_cells(results)
    if not any(map(ran, [cell for cell in cells if not is_floor(cell)] or cells)):
        raise BuildError("nothing could be measured")
    if results.settings.ops and not any(cell.is_timed for cell in cells):
        raise BuildError(f"no chosen codec has {' or '.join(results.settings.ops)} for this data")


def conclude(
    results: Results,
    folder: Path,
    page: Path | None,
    extras: Sequence[str] = (),
    question: Question = DEFAULT_QUESTION,
) -> None:
    print_results(results, extras, question)
    say_where(results, folder, page)


def say_where(results: Results, folder: Path, page: Path | None) -> None:
    warn(f"results: {folder / RESULTS_FILE}")
    if page:
        warn(f"report: {page}")
    stop_if_interrupted(results)


def stop_if_interrupted(results: Results) -> None:
    if not results.complete:
        raise typer.Exit(_INTERRUPTED)


def print_results(
    results: Results, extras: Sequence[str], question: Question = DEFAULT_QUESTION
) -> None:
    show_document(results_document(results, question, extras))
    print_warnings(results)


def print_plans(results: Results, question: Question) -> list[Decision]:
    """With the warnings about their own libraries."""
    decided = decisions(results, question)
    show_document(plans_document(results, decided))
    named = {codec for each in decided for p in each.plans for codec in p.setup.codecs.values()}
    print_warnings(replace(results, cells=[c for c in results.cells if c.codec in named]))
    return decided


def print_warnings(results: Results) -> None:
    for warning in run_warnings(results):
        warn(f"warning: {warning}", "yellow")
