"""The results as flat rows, for a data frame and for CSV. docs/exports.md has the columns."""

from collections.abc import Iterator
from typing import TypedDict

from wiremark.analysis.cells import (
    AnyCell,
    is_floor,
    is_ranked,
    is_screened_out,
    shown_operations,
    size_of,
    wire_format_of,
    worse_checks,
)
from wiremark.results.model import Cell, Results, Stage, Standing, Verdict
from wiremark.results.operations import OFFER_OF, OFFERS
from wiremark.results.runs import all_cells, run_of
from wiremark.results.verdicts import JsonMatch

_ROWS_THAT_POLARS_READS = 100


class Row(TypedDict):
    """One dataset, codec and operation. Times are nanoseconds and sizes bytes, both per record."""

    # These are the CSV's columns in their released order, so a new one goes at the end.
    dataset: str
    language: str
    codec: str
    version: str | None
    wire_format: str
    operation: str | None
    verdict: Verdict
    ranked: bool
    ns: float | None
    ns_low: float | None
    ns_high: float | None
    ratio: float | None
    ratio_low: float | None
    ratio_high: float | None
    standing: Standing | None
    steady: bool | None
    alloc_bytes: float | None
    bytes: float | None
    gzip_bytes: float | None
    zstd_bytes: float | None
    stage: Stage | None
    reason: str | None
    path: str | None
    expected: str | None
    got: str | None
    unsafe: str | None
    unmaintained: str | None
    floor: bool
    records: int
    toolchain: str | None
    # From 1, as the reports count. Times compare only where this is equal.
    run: int
    started: str
    machine_cpu: str
    machine_cores: int
    machine_memory_bytes: int
    machine_system: str
    machine_architecture: str
    change: str | None
    json_match: JsonMatch | None
    json_path: str | None
    fixed_schema: str | None
    screened_out: bool


def rows(results: Results) -> list[Row]:
    """A row for each dataset, codec and operation, and one for a codec that has no times.

    Polars takes a column's type from the first 100 rows, and fails on a value in one that was
    empty until then. Where that would happen, the first row to fill each column comes first.
    """
    every = rows_in_order(results)
    firsts: dict[str, int] = {}
    for number, row in enumerate(every):
        firsts = {key: number for key, value in row.items() if value is not None} | firsts
    if max(firsts.values(), default=0) < _ROWS_THAT_POLARS_READS:
        return every
    leading = set(firsts.values())
    return [every[number] for number in sorted(range(len(every)), key=lambda n: n not in leading)]


def rows_in_order(results: Results) -> list[Row]:
    return [
        _row(results, cell, operation)
        for cell in all_cells(results)
        for operation in _operations(cell)
    ]


def _operations(cell: AnyCell) -> Iterator[str]:
    """The timed operations, or else one blank; then those that a fault kept from being timed."""
    timed = shown_operations(cell)
    yield from timed or [""]
    for offer, check in worse_checks(cell).items():
        if check.verdict in ("lossy", "failed"):
            yield from (name for name in OFFERS[offer] if name not in timed)


def _row(results: Results, cell: AnyCell, operation: str) -> Row:
    found = worse_checks(cell).get(OFFER_OF[operation], cell) if operation in OFFER_OF else cell
    op, machine = shown_operations(cell).get(operation), results.machine_of(cell)
    # A Dubbo call has no compressed sizes, risks or toolchain.
    codec = cell if isinstance(cell, Cell) else None
    ns_low, ns_high = op.ci if op and op.ci else (None, None)
    ratio_low, ratio_high = op.ratio_ci if op and op.ratio_ci else (None, None)
    first = next(iter(found.differences), None)
    return Row(
        dataset=cell.dataset,
        language=cell.unit[1],
        codec=cell.codec,
        version=cell.version,
        wire_format=wire_format_of(cell),
        operation=operation or None,
        verdict=found.verdict,
        ranked=is_ranked(cell, operation) and not is_screened_out(cell),
        ns=op.ns if op else None,
        ns_low=ns_low,
        ns_high=ns_high,
        ratio=op.ratio if op else None,
        ratio_low=ratio_low,
        ratio_high=ratio_high,
        standing=op.standing if op else None,
        steady=op.steady if op else None,
        alloc_bytes=op.alloc_bytes if op else None,
        bytes=size_of(cell),
        gzip_bytes=codec.size.gzip if codec and codec.size else None,
        zstd_bytes=codec.size.zstd if codec and codec.size else None,
        stage=found.stage,
        reason=found.reason,
        path=first.path if first else None,
        expected=first.expected if first else None,
        got=first.got if first else None,
        unsafe=codec.unsafe if codec else None,
        unmaintained=codec.unmaintained if codec else None,
        floor=is_floor(cell),
        records=cell.records,
        toolchain=codec.toolchain if codec else None,
        run=(cell.run or 0) + 1,
        started=run_of(results, cell).started,
        machine_cpu=machine.cpu,
        machine_cores=machine.cores,
        machine_memory_bytes=machine.memory_bytes,
        machine_system=machine.system,
        machine_architecture=machine.architecture,
        change=first.kind if first else None,
        json_match=codec.json_match if codec else None,
        json_path=codec.json_path if codec else None,
        fixed_schema=codec.fixed_schema if codec else None,
        screened_out=is_screened_out(cell),
    )
