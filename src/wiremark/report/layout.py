"""Lines and tables in which users' text is only ever text."""

from collections.abc import Sequence

from rich import box
from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

WIDTH = 100


def printable(text: str) -> str:
    """Control characters are spelled out, so that none reaches the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def line(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def indented(text: str, style: str = "") -> RenderableType:
    return Padding(line(text, style), (0, 0, 0, 2), expand=False)


def new_table(names: Sequence[str], figures: Sequence[str] = ()) -> Table:
    """Columns of words, which may fold, and then columns of figures, which may not."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    for heading in names:
        table.add_column(heading, overflow="fold")
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table
