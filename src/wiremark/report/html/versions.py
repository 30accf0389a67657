"""The releases and runtimes that were measured."""

from dataclasses import dataclass

from wiremark.report.rpc import every_cell
from wiremark.results.model import Cell, Results


@dataclass(frozen=True)
class Release:
    cell: Cell
    # The numbers of the runs that had it.
    runs: list[int]


def releases(results: Results) -> list[Release]:
    """One a codec, unless merged runs had different ones."""
    cells = sorted(every_cell(results), key=lambda cell: cell.codec)
    # A cell that did not build knows less, so one that ran takes its place.
    built = {cell.codec for cell in cells if cell.runtime}
    alike: dict[tuple[str | None, ...], list[Cell]] = {}
    for cell in cells:
        if cell.runtime or cell.codec not in built:
            runtime = (cell.runtime.name, cell.runtime.collector) if cell.runtime else ()
            facts = (cell.version, *runtime) if results.runs else ()
            alike.setdefault((cell.codec, *facts), []).append(cell)
    return [Release(own[-1], sorted({(c.run or 0) + 1 for c in own})) for own in alike.values()]
