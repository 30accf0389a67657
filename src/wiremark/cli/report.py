"""wiremark report"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wiremark.cli import flags
from wiremark.cli.session import print_results
from wiremark.results.files import read_results

_FORMATS = ("table",)


def report(
    results: Annotated[Path, Argument(metavar="RESULTS", help="A results.json, or its folder.")],
    form: Annotated[str, Option("--format", metavar="|".join(_FORMATS))] = "table",
    show: flags.Show = None,
) -> None:
    """Show the results of an earlier run."""
    flags.one_of("--format", form, _FORMATS)
    print_results(read_results(results), flags.extras(show))
