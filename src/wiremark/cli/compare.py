"""wiremark compare"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from wiremark.cli import flags
from wiremark.cli.console import show, warn
from wiremark.cli.report import _write
from wiremark.errors import InputError
from wiremark.report import comparison
from wiremark.report.comparison import Comparison, Thresholds, parse_percent
from wiremark.report.comparison.wording import headline
from wiremark.results.files import RESULTS_FILE, read_results

_RENDERERS = {
    "table": comparison.as_text,
    "markdown": comparison.as_markdown,
    "json": comparison.as_json,
}
_EXTENSIONS = {".md": "markdown", ".markdown": "markdown", ".json": "json"}


def compare(
    old: Annotated[Path, Argument(metavar="OLD", help="A results.json, or its folder.")],
    new: Annotated[Path, Argument(metavar="NEW", help="The run to judge against it.")],
    fail_above: Annotated[
        str | None,
        Option(
            metavar="PERCENT",
            help="Exit 1 if a time or a size really grew by more, as in 10%, "
            "or if a verdict got worse.",
        ),
    ] = None,
    size_above: Annotated[
        str | None,
        Option("--fail-size-above", metavar="PERCENT", help="Another threshold for sizes."),
    ] = None,
    fail_on_missing: Annotated[
        bool,
        Option("--fail-on-missing", help="Also exit 1 if NEW lacks something that OLD has."),
    ] = False,
    as_json: Annotated[bool, Option("--json", help="The same as --format json.")] = False,
    form: Annotated[
        str | None,
        Option(
            "--format", metavar="|".join(_RENDERERS), help="Default: by FILE's extension, or table."
        ),
    ] = None,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="FILE", help="Default: standard output.")
    ] = None,
) -> None:
    """Show what changed between two runs in time, size and verdict, and gate on it."""
    output = None if output == Path("-") else output
    form = _format(form, output, as_json=as_json)
    thresholds = _thresholds(fail_above, size_above, fail_on_missing=fail_on_missing)
    found = comparison.compare(read_results(old), read_results(new), thresholds)
    if output:
        inputs = [old, new, old / RESULTS_FILE, new / RESULTS_FILE]
        _write(_RENDERERS[form](found).encode(), output, inputs)
    elif form == "table":
        show(comparison.as_table(found))
    else:
        sys.stdout.buffer.write(_RENDERERS[form](found).encode())
        sys.stdout.buffer.flush()
    warn_of_cautions(found)
    # A job's log should say why it failed, wherever the report went.
    if output or (found.failed and form != "table"):
        warn(headline(found), "red" if found.failed else "")
    if found.failed:
        raise Exit(1)


def warn_of_cautions(found: Comparison) -> None:
    for warning in found.warnings:
        warn(f"warning: {warning}", "yellow")


def _format(typed: str | None, output: Path | None, *, as_json: bool) -> str:
    if typed is None:
        by_name = _EXTENSIONS.get(output.suffix.lower(), "table") if output else "table"
        return "json" if as_json else by_name
    form = flags.one_of("--format", "markdown" if typed.lower() == "md" else typed, _RENDERERS)
    if as_json and form != "json":
        raise InputError(f"--json and --format {form} ask for different things; give one")
    return form


def _thresholds(time: str | None, size: str | None, *, fail_on_missing: bool) -> Thresholds | None:
    if time is not None:
        for_size = None if size is None else parse_percent(size, "--fail-size-above")
        return Thresholds(parse_percent(time), for_size, fail_on_missing=fail_on_missing)
    if size is not None or fail_on_missing:
        flag = "--fail-on-missing" if size is None else "--fail-size-above"
        raise InputError(f"{flag} adds to a gate, so it needs --fail-above PERCENT")
    return None
