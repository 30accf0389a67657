"""The tables that --show adds."""

from collections.abc import Callable, Iterator, Sequence

from rich.console import RenderableType

from wiremark.report.layout import line, new_table
from wiremark.report.units import BLANK, byte_count, duration, rate, spread
from wiremark.results.model import Cell, Estimate

_Rows = Iterator[list[str]]


def _estimate(time: Estimate | None) -> str:
    return duration(time.ns) + spread(time.ns, time.ci).rjust(5) if time else BLANK


def _allocation(cell: Cell) -> _Rows:
    return ([name, byte_count(op.alloc_bytes)] for name, op in cell.ops.items())


def _cpu(cell: Cell) -> _Rows:
    return ([name, duration(op.ns), duration(op.cpu_ns)] for name, op in cell.ops.items())


def _memory(cell: Cell) -> _Rows:
    if cell.peak_memory_bytes and cell.runtime:
        yield [cell.runtime.collector, byte_count(cell.peak_memory_bytes)]


def _compression(cell: Cell) -> _Rows:
    for each in cell.compression:
        times = [_estimate(each.compress), _estimate(each.expand)]
        yield [each.method, str(each.batch), byte_count(each.size), *times]


def _cold(cell: Cell) -> _Rows:
    if cell.cold_start:
        yield [_estimate(cell.cold_start)]


def _threads(cell: Cell) -> _Rows:
    for name, op in cell.ops.items():
        if found := op.throughput:
            together = rate(found.per_second) + spread(found.per_second, found.ci).rjust(5)
            scaling = f"{found.per_second * op.ns / 1e9:.2f}×"
            yield [name, found.holding, str(found.threads), together, scaling]


def _calls(cell: Cell) -> _Rows:
    for name, op in cell.ops.items():
        if calls := op.calls:
            times = (calls.min, calls.p20, calls.p50, calls.p80, calls.p99, calls.max)
            inside = BLANK if calls.collections_inside is None else str(calls.collections_inside)
            yield [name, *map(duration, times), f"{calls.clock_ns:.0f} ns", inside]


# A title, the columns of words, the columns of figures, and the rows of one cell.
EXTRAS: dict[str, tuple[str, list[str], list[str], Callable[[Cell], _Rows]]] = {
    "alloc": ("Bytes allocated an operation", ["operation"], ["bytes"], _allocation),
    "cpu": ("CPU time of all threads", ["operation"], ["elapsed", "CPU"], _cpu),
    "memory": ("Peak resident memory of the worker", ["collector"], ["peak"], _memory),
    "compression": (
        "Compression, a record",
        ["method"],
        ["batch", "bytes", "compress", "expand"],
        _compression,
    ),
    "cold": ("Cold start: set-up, first encode and first decode", [], ["time"], _cold),
    "threads": (
        "Throughput on threads",
        ["operation", "instance"],
        ["threads", "records/s", "of one thread"],
        _threads,
    ),
    "calls": (
        "Single calls, each with the clock's cost in it; GCs are collections inside a call",
        ["op"],
        ["min", "20%", "50%", "80%", "99%", "max", "clock", "GCs"],
        _calls,
    ),
}


def extra_table(name: str, cells: Sequence[Cell]) -> list[RenderableType]:
    title, words, figures, rows_of = EXTRAS[name]
    table = new_table(["codec", *words], figures)
    for cell in cells:
        for number, row in enumerate(rows_of(cell)):
            table.add_row(*map(line, ["" if number else cell.codec, *row]))
    return ["", line(title, "bold"), table] if table.row_count else []
