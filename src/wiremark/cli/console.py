"""Results go to standard output; progress, warnings and errors go to standard error."""

import logging
import sys
from collections.abc import Iterable

from rich.console import Console, RenderableType

from wiremark.report.layout import WIDTH, line

errors = Console(stderr=True, highlight=False)


def show(parts: Iterable[RenderableType]) -> None:
    console = Console(highlight=False)
    console.width = min(console.width, WIDTH) if sys.stdout.isatty() else WIDTH
    for part in parts:
        console.print(part)


def warn(text: str, style: str = "") -> None:
    for each in text.split("\n"):
        errors.print(line(each, style), soft_wrap=True)


class ConsoleHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(record.getMessage())
