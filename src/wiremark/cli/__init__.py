"""The command line: one module a command, wired together here."""

import logging
import signal
import sys

import typer

from wiremark.cli import (
    advise,
    check,
    ci,
    compare,
    compat,
    doctor,
    listing,
    merge,
    report,
    rpc,
    run,
    schema,
    study,
)
from wiremark.cli.console import ConsoleHandler, warn
from wiremark.errors import BuildError, InputError
from wiremark.schema.limits import room_to_recurse

app = typer.Typer(
    help="Which serializer should I use for this data? Verifies and measures them on your sample.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("run")(run.run)
app.command("check")(check.check)
app.command("schema")(schema.schema)
app.command("list")(listing.listing)
app.command("report")(report.report)
app.command("advise")(advise.advise)
app.command("merge")(merge.merge)
app.command("compare")(compare.compare)
app.command("ci")(ci.ci)
app.command("compat")(compat.compat)
app.command("rpc")(rpc.rpc)
app.command("study")(study.study)
app.command("doctor")(doctor.doctor)


def main() -> None:
    logging.getLogger("wiremark").addHandler(ConsoleHandler())
    logging.getLogger("wiremark").setLevel(logging.INFO)
    # A shell starts background jobs with SIGINT ignored; both signals should save the run.
    for stopping in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stopping, signal.default_int_handler)
    try:
        with room_to_recurse():
            app(prog_name="wiremark")
    except InputError as error:
        warn(f"error: {error}", "red")
        sys.exit(2)
    except (BuildError, OSError) as error:
        warn(f"error: {error}", "red")
        sys.exit(1)
