"""The tables that --show adds to the terminal. The page has them all."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TypeAlias

from wiremark.report.document import PAGE, Block, Table, Text, columns, only, row
from wiremark.report.formatting import byte_count, duration, times
from wiremark.report.sections import values
from wiremark.report.sections.values import figure
from wiremark.results.model import Cell

_Rows: TypeAlias = Iterator[Sequence[str | Text]]

# The user asked for these with a flag of the run, so every report shows them.
_ALWAYS = ("threads", "calls")


def _allocation(cell: Cell) -> _Rows:
    for name, op in cell.ops.items():
        if op.alloc_bytes is not None:
            yield name, figure(op.alloc_bytes, byte_count)


def _cpu(cell: Cell) -> _Rows:
    for name, op in cell.ops.items():
        yield name, figure(op.ns, duration), figure(op.cpu_ns, duration)


def _memory(cell: Cell) -> _Rows:
    if cell.peak_memory_bytes and cell.runtime:
        yield cell.runtime.collector, figure(cell.peak_memory_bytes, byte_count)


def _compression(cell: Cell) -> _Rows:
    time = values.rough_time if cell.screened_out else values.time
    for each in cell.compression + cell.kafka:
        sizes = figure(each.batch, str), figure(each.size, byte_count)
        method = f"{each.method}, on Kafka" if each in cell.kafka else each.method
        yield method, *sizes, time(each.compress), time(each.expand)


def _cold(cell: Cell) -> _Rows:
    if cell.cold_start:
        yield [values.time(cell.cold_start)]


def _threads(cell: Cell) -> _Rows:
    for name, op in cell.ops.items():
        if found := op.throughput:
            speedup = figure(found.per_second * op.ns / 1e9, times)
            yield name, found.holding, figure(found.threads, str), values.throughput(found), speedup


def _calls(cell: Cell) -> _Rows:
    for name, op in cell.ops.items():
        if calls := op.calls:
            marks = (calls.min, calls.p20, calls.p50, calls.p80, calls.p99, calls.max)
            clock = figure(calls.clock_ns, "{:.0f} ns".format)
            collections = figure(calls.collections_inside, str)
            yield name, *(figure(ns, duration) for ns in marks), clock, collections


# A title, the columns of words, the columns of figures, and the rows of one cell.
EXTRAS: dict[str, tuple[str, list[str], list[str], Callable[[Cell], _Rows]]] = {
    "alloc": ("Bytes allocated per operation", ["operation"], ["bytes"], _allocation),
    "cpu": ("CPU time of all threads", ["operation"], ["elapsed", "CPU"], _cpu),
    "memory": ("Peak resident memory of the worker", ["collector"], ["peak"], _memory),
    "compression": (
        "Compression, per record",
        ["method"],
        ["batch", "bytes", "compress", "expand"],
        _compression,
    ),
    "cold": ("Cold start: set-up, first encode and first decode", [], ["time"], _cold),
    "threads": (
        "Throughput on threads",
        ["operation", "instance"],
        ["threads", "records/s", "speedup"],
        _threads,
    ),
    "calls": (
        "Single calls, including the cost of reading the clock (GCs: collections during a call)",
        ["op"],
        ["min", "20%", "50%", "80%", "99%", "max", "clock", "GCs"],
        _calls,
    ),
}


def extra_tables(cells: Sequence[Cell], asked: Collection[str]) -> Iterator[Block]:
    for name, (title, words, figures, rows_of) in EXTRAS.items():
        rows = [
            row([cell.codec, *own], about={"format": cell.wire_format})
            for cell in cells
            for own in rows_of(cell)
        ]
        headings = columns(["codec", *words], figures)
        table = Table(headings, rows, title, "metrics", folded=name not in _ALWAYS)
        yield table if name in (*asked, *_ALWAYS) else only(PAGE, table)
