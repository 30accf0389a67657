"""The table of one language on one dataset, and the line that closes it."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from wiremark.report.layout import line, new_table
from wiremark.report.units import BLANK, byte_count, duration, spread, times
from wiremark.results.model import Cell, Operation
from wiremark.stats.ranking import rank_cells

_VERDICT_STYLES = {"lossy": "yellow", "failed": "red", "unsupported": "dim"}
_MARKS = {"tie": "=", "unresolved": "?"}
LEGEND = (
    "Means a record, with 95% intervals. = is a tie with the best (within 5%), ? a larger gap that "
    "may be noise, ~ a speed that never became steady. A floor only copies the data, and like a "
    "lossy codec is not ranked."
)


def in_order(cells: Sequence[Cell]) -> list[Cell]:
    """Those that can win first, the fastest (or untimed, the smallest) on top; the floor last."""

    def place(cell: Cell) -> tuple[bool, bool, bool, float, float]:
        time = sum(op.ns for op in cell.ops.values())
        return cell.floor, not cell.ran, not cell.kept_data, time, cell.size.raw if cell.size else 0

    return sorted(cells, key=place)


def ranking_table(cells: Sequence[Cell], operations: Sequence[str]) -> Table:
    compressed = [] if operations else ["gzip", "zstd"]
    timed = [heading for name in operations for heading in (name, "ratio")]
    table = new_table(["codec", "verdict"], [*timed, "bytes", "ratio", *compressed])
    smallest = min((cell.size.raw for cell in cells if cell.contends and cell.size), default=None)
    for cell in in_order(cells):
        row: list[Text | str] = [
            line(cell.codec),
            Text(cell.verdict, _VERDICT_STYLES.get(cell.verdict, "")),
        ]
        for name in operations:
            row += _timed(cell.ops[name]) if name in cell.ops else [BLANK, ""]
        if size := cell.size:
            row += [byte_count(size.raw), _size_ratio(cell, size.raw, smallest)]
            row += [byte_count(getattr(size, method)) for method in compressed]
        else:
            row.append(BLANK)
        table.add_row(*row, style="dim" if cell.floor else "")
    return table


def _timed(op: Operation) -> list[Text | str]:
    time = (
        "~" * (op.steady is False) + duration(op.ns) + spread(op.ns, op.ci).rjust(5 * bool(op.ci))
    )
    if op.standing == "best":
        return [time, Text("best", "bold green")]
    mark = _MARKS.get(op.standing or "", "")
    ratio = "" if op.ratio is None else mark + times(op.ratio)
    return [time, Text(ratio, "green" if op.standing == "tie" else "")]


def _size_ratio(cell: Cell, raw: float, smallest: float | None) -> Text:
    if cell.contends and raw == smallest:
        return Text("best", "bold green")
    return Text(times(raw / smallest) if smallest else "")


def closing_line(cells: Sequence[Cell], operations: Sequence[str]) -> str:
    sizes = {cell.codec: cell.size.raw for cell in cells if cell.contends and cell.size}
    if not sizes:
        return "No library kept the data."
    smallest = [codec for codec, raw in sizes.items() if raw == min(sizes.values())]
    sentences = [f"Smallest: {' = '.join(smallest)}."]
    if ranked := rank_cells(cells, operations) if operations else {}:
        order = sorted(ranked, key=lambda codec: ranked[codec].ratio)
        named = {
            standing: ", ".join(codec for codec in order if ranked[codec].standing == standing)
            for standing in ("best", "tie", "unresolved")
        }
        fastest = f"Fastest ({' + '.join(operations)}): {named['best']}"
        fastest += f", tied with {named['tie']}" * bool(named["tie"])
        fastest += f", or perhaps {named['unresolved']}" * bool(named["unresolved"])
        sentences.insert(0, f"{fastest}.")
    return " ".join(sentences)
