"""wiremark report"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wiremark.cli import completion, drawing, flags
from wiremark.cli.console import warn
from wiremark.cli.output import write_out
from wiremark.cli.session import print_results, warn_of_doubts
from wiremark.errors import InputError
from wiremark.report.exports import bencher, github, gobench, markdown, spreadsheet, table
from wiremark.report.origins import scope
from wiremark.results.files import read_results
from wiremark.results.model import Results

_RENDERERS: dict[str, Callable[[Results], str | bytes]] = {
    "table": table.render,
    "markdown": markdown.render,
    "csv": spreadsheet.render,
    "gobench": gobench.render,
    "bencher": bencher.render,
    "github": github.render,
}
_FORMATS = (*_RENDERERS, *drawing.FORMATS)
_WITH_PROSE = ("table", "markdown", "html")
_ALIASES = {"md": "markdown", "htm": "html"}

ResultsPath = Annotated[Path, Argument(metavar="RESULTS", help="A results.json, or its folder.")]


def report(
    path: ResultsPath,
    form: Annotated[
        str | None,
        Option(
            "--format",
            metavar="NAME",
            help=f"One of {', '.join(_FORMATS)}. Default: by FILE's extension, or table.",
            autocompletion=completion.one_of(lambda: _FORMATS),
        ),
    ] = None,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="FILE", help="Default: standard output.")
    ] = None,
    show: flags.Show = None,
    chart: drawing.Chart = None,
    datasets: drawing.Datasets = None,
    languages: drawing.Languages = None,
    baselines: drawing.Baselines = None,
    bandwidth: drawing.Bandwidth = None,
) -> None:
    """Show the results of an earlier run, or export them."""
    output = None if output == Path("-") else output
    form, extras = _format(form, output), flags.extras(show)
    if extras and form != "table":
        raise InputError(f"--show adds to --format table, not to {form}")
    wishes = drawing.Wishes(chart, datasets, languages, baselines, bandwidth)
    wishes.check(form, to_terminal=not output and sys.stdout.isatty())
    results = read_results(path)
    if form == "table" and not output:
        print_results(results, extras)
        return
    render = _RENDERERS.get(form) or partial(drawing.draw, form=form, wishes=wishes)
    made = table.render(results, extras) if extras else render(results)
    write_out(made, output, [path])
    if form not in _WITH_PROSE and (note := scope(results)):
        warn(note)
    warn_of_doubts(results)


def _format(typed: str | None, output: Path | None) -> str:
    word = (typed or (output.suffix[1:] if output else "")).strip().lower()
    word = _ALIASES.get(word, word)
    if typed is None and word not in _FORMATS:
        return "table"
    return flags.one_of("--format", word, _FORMATS)
