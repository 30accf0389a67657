"""The tables of one language on one dataset."""

from collections.abc import Iterator, Sequence

from rich.table import Table
from rich.text import Text

from wiremark.report.layout import line, new_table
from wiremark.report.units import BLANK, byte_count, duration, marked_ratio, spread, times
from wiremark.results.model import Cell, Operation, Results
from wiremark.results.operations import OFFER_OF, OFFERS, PLAIN_PAIR

_VERDICT_STYLES = {"lossy": "yellow", "failed": "red", "unsupported": "dim"}
LEGEND = (
    "Means a record, with 95% intervals. = is a tie with the best (within 5%), ? a larger gap that "
    "may be noise, ~ a speed that never became steady. A floor only copies the data, and like a "
    "lossy codec is not ranked."
)


def ranks(results: Results) -> bool:
    """Whether sizes and picks are part of the answer. Elsewhere, cells only stand behind it."""
    return results.settings.command not in ("compat", "study")


def jobs_among(operations: Sequence[str]) -> list[list[str]]:
    """The operations that share a table: the plain pair, and each offer's."""
    jobs = ([name for name in job if name in operations] for job in (PLAIN_PAIR, *OFFERS.values()))
    return [job for job in jobs if job]


def families(results: Results, dataset: str) -> Iterator[list[Cell]]:
    """The dataset's cells, a language at a time, in the order of its first table."""
    cells = [cell for cell in results.cells if cell.dataset == dataset]
    operations = _timed_jobs(results)[0]
    for language in dict.fromkeys(cell.language for cell in cells):
        yield in_order([cell for cell in cells if cell.language == language], operations)


def tables_of(results: Results, family: Sequence[Cell]) -> list[Table]:
    operations, *further = _timed_jobs(results)
    tables = [ranking_table(family, operations), *(offer_table(family, job) for job in further)]
    return [table for table in tables if table.row_count]


def _timed_jobs(results: Results) -> list[list[str]]:
    return jobs_among(results.settings.ops) if any(cell.ops for cell in results.cells) else [[]]


def in_order(cells: Sequence[Cell], operations: Sequence[str]) -> list[Cell]:
    """Those that can win first, the fastest (or untimed, the smallest) on top; the floor last."""

    def place(cell: Cell) -> tuple[bool, bool, bool, float, float]:
        wins = cell.contends and all(map(cell.contends_in, operations))
        size = cell.size.raw if cell.size else 0
        return cell.floor, not cell.ran, not wins, cell.total_ns(operations), size

    return sorted(cells, key=place)


def ranking_table(cells: Sequence[Cell], operations: Sequence[str]) -> Table:
    compressed = [] if operations else ["gzip", "zstd"]
    timed = [heading for name in operations for heading in (name, "ratio")]
    table = new_table(["codec", "verdict"], [*timed, "bytes", "ratio", *compressed])
    smallest = min((cell.size.raw for cell in cells if cell.contends and cell.size), default=None)
    for cell in in_order(cells, operations):
        row: list[Text | str] = [line(cell.codec), verdict_text(cell.verdict)]
        for name in operations:
            row += _timed(cell.ops[name]) if name in cell.ops else [BLANK, ""]
        if size := cell.size:
            row += [byte_count(size.raw), _size_ratio(cell, size.raw, smallest)]
            row += [byte_count(getattr(size, method)) for method in compressed]
        else:
            row.append(BLANK)
        table.add_row(*row, style="dim" if cell.floor else "")
    return table


def offer_table(cells: Sequence[Cell], operations: Sequence[str]) -> Table:
    """Of the codecs that have these operations, all of one offer."""
    timed = [heading for name in operations for heading in (name, "ratio")]
    table = new_table(["codec", "verdict"], timed)
    for cell in in_order(cells, operations):
        if all(name in cell.ops for name in operations):
            times = [text for name in operations for text in _timed(cell.ops[name])]
            verdict = cell.checks[OFFER_OF[operations[0]]].verdict
            table.add_row(line(cell.codec), verdict_text(verdict), *times)
    return table


def verdict_text(verdict: str) -> Text:
    return Text(verdict, _VERDICT_STYLES.get(verdict, ""))


def _timed(op: Operation) -> list[Text | str]:
    time = (
        "~" * (op.steady is False) + duration(op.ns) + spread(op.ns, op.ci).rjust(5 * bool(op.ci))
    )
    if op.standing == "best":
        return [time, Text("best", "bold green")]
    return [time, Text(marked_ratio(op), "green" if op.standing == "tie" else "")]


def _size_ratio(cell: Cell, raw: float, smallest: float | None) -> Text:
    if cell.contends and raw == smallest:
        return Text("best", "bold green")
    return Text(times(raw / smallest) if smallest else "")
