"""wiremark ci"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from wiremark.analysis.gate import Thresholds, compare
from wiremark.cli import flags
from wiremark.cli.compare import AllowUnjudged, print_gate_warnings
from wiremark.cli.console import show, show_document, warn
from wiremark.cli.drawing import write_page
from wiremark.cli.progress import shown_progress
from wiremark.cli.session import conclude, require_a_measurement, run_and_show
from wiremark.errors import InputError
from wiremark.execution.perform import performed_side_by_side
from wiremark.report.comparison.document import comparison_document, pull_request_comment
from wiremark.report.render.markdown import escaped, to_markdown
from wiremark.report.sections import results_document
from wiremark.request.ownership import require_own
from wiremark.request.project import PROJECT_FILE, Project, find_project, read_project
from wiremark.request.request import Request
from wiremark.results.files import read_results, write_summary
from wiremark.results.layout import RESULTS_FILE, SUMMARY_FILE
from wiremark.results.model import Results
from wiremark.results.sharing import for_sharing


def ci(
    project_path: flags.Project = None,
    against: Annotated[
        Path | None,
        Option(metavar="OLD", help="Earlier results, or an earlier checkout to measure as well."),
    ] = None,
    allow_unjudged: AllowUnjudged = False,
    output: flags.Output = None,
) -> None:
    """Run wiremark.toml, compare with an earlier state, and write summary.md. Exits 1 if worse."""
    if not (project := find_project(project_path)):
        raise InputError(f"no {PROJECT_FILE} was found here or above; name one with --project")
    gate = project.thresholds
    if gate and allow_unjudged:
        gate = replace(gate, allow_unjudged=True)
    old = _earlier_state(project, against, output)
    request = project.under(Request())
    if isinstance(old, Request):
        old, new, folder = _run_both(old, request, output)
    else:
        new, folder = run_and_show(request, output)
    new = for_sharing(new)
    if old is None:
        _conclude_alone(new, gate, folder)
        return
    found = compare(for_sharing(old), new, gate)
    show([""])
    show_document(comparison_document(found, with_warnings=False))
    print_gate_warnings(found)
    _summarise(pull_request_comment(found), folder)
    if found.failed:
        raise Exit(1)
    require_a_measurement(new)


def _run_both(old: Request, new: Request, output: Path | None) -> tuple[Results, Results, Path]:
    warn(f"measuring {old.project} as well, to compare with")
    with shown_progress() as progress, performed_side_by_side(old, new, output, progress) as ran:
        _, results, folder = ran
        page = write_page(results, folder)
    conclude(results, folder, page)
    return ran


def _conclude_alone(new: Results, gate: Thresholds | None, folder: Path) -> None:
    reason = "nothing was compared, as neither --against nor [gate] names an earlier state"
    fails = gate is not None and not gate.allow_unjudged
    if fails:
        reason = f"Gate failed: {reason}. For a first run, add --allow-unjudged."
    elif gate:
        reason = f"Gate not judged: {reason}."
    opening = f"**{escaped(reason)}**\n\n" if gate else ""
    _summarise(opening + to_markdown(results_document(new)), folder)
    warn(reason, "red" if fails else "")
    require_a_measurement(new)
    if fails:
        raise Exit(1)


def _earlier_state(
    project: Project, named: Path | None, output: Path | None
) -> Results | Request | None:
    if not (path := named or project.against):
        return None
    # What a found file points to is no more trusted than that file.
    found_by = None if named else project.found_by
    is_checkout = (path / PROJECT_FILE).exists() and not (path / RESULTS_FILE).exists()
    if is_checkout or path.suffix.lower() == ".toml":
        return read_project(path, found_by).under(Request())
    if output and path.resolve() in (output.resolve(), (output / RESULTS_FILE).resolve()):
        raise InputError(
            f"this run would replace {path}, and a regression would pass at the second try; "
            "choose another -o"
        )
    if found_by:
        require_own([path, path / RESULTS_FILE], found_by)
    return read_results(path)


def _summarise(text: str, folder: Path) -> None:
    write_summary(text, folder)
    warn(f"summary: {folder / SUMMARY_FILE}")
