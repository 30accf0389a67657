"""Which libraries could still be in a plan, after one short round. See docs/choose.md.

A library is out only if, in every way to use it, another could take its place in any plan and was
clearly faster. So no bandwidth, compression, format or choice of languages brings it back.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from itertools import product
from statistics import median
from typing import NamedTuple

from wiremark.analysis.advice.candidates import Side
from wiremark.analysis.advice.risks import risks_of
from wiremark.analysis.stats.ranking import comparable_time
from wiremark.results.compat import CrossRead
from wiremark.results.model import Cell

# How much slower than its stand-in a library must be. One process can be that unlucky.
MARGIN = 0.25
# A stand-in may be this much larger, which is well within a tie.
_LARGER = 0.03


class _Use(NamedTuple):
    """How often a language does each, or None if that is not its role."""

    writes: float | None
    reads: float | None
    own_types: bool


_ROLES = [(1, None), (None, 1), *((1, reads) for reads in (0, 0.1, 0.3, 1, 3, 10, 100))]
_USES = [_Use(*role, own_types) for role, own_types in product(_ROLES, (False, True))]


def finalists(
    cells: Sequence[Cell], reads: Iterable[CrossRead], today: Collection[str]
) -> set[str]:
    """The cells are of one dataset. The codecs of `today` stay in any case."""
    field = _Field([cell for cell in cells if cell.ops and not cell.floor], reads, today)
    # With each that goes, the others have one partner less to serve.
    while any(map(field.screen_out, list(field.cells))):
        pass
    return {cell.codec for cell in field.cells}


class _Field:
    def __init__(
        self, cells: list[Cell], reads: Iterable[CrossRead], today: Collection[str]
    ) -> None:
        self.cells, self._today = cells, today
        self._out: list[Cell] = []
        self._working = {(read.writer, read.reader) for read in reads if read.kept_data}
        self._times = {cell.codec: _times(cell, hopeful=False) for cell in cells}
        self._hopes = {cell.codec: _times(cell, hopeful=True) for cell in cells}

    def screen_out(self, cell: Cell) -> bool:
        """Unless it stands in for one that went before, as small allowances would then add up."""
        everyone = self.cells
        self.cells = [each for each in everyone if each is not cell]
        earlier = (each for each in self._out if _are_rivals(each, cell))
        if self._is_beaten(cell) and all(map(self._is_beaten, earlier)):
            self._out.append(cell)
            return True
        self.cells = everyone
        return False

    def _is_beaten(self, cell: Cell) -> bool:
        if cell.codec in self._today or any(op.steady is False for op in cell.ops.values()):
            return False
        rivals = [
            each
            for each in self.cells
            if _are_rivals(each, cell) and set(risks_of([each])) <= set(risks_of([cell]))
        ]
        return all(
            any(
                self._times[each.codec][use] * (1 + MARGIN) < hope
                and self._can_replace(each, cell, use)
                for each in rivals
            )
            for use, hope in self._hopes[cell.codec].items()
            if hope < math.inf and self._has_a_place(cell, use)
        )

    def _has_a_place(self, cell: Cell, use: _Use) -> bool:
        itself = (cell.codec, cell.codec) in self._working
        if use.writes is None:
            return itself or bool(self._writers_for(cell))
        return itself or (use.reads is None and bool(self._readers_of(cell)))

    def _can_replace(self, rival: Cell, cell: Cell, use: _Use) -> bool:
        if use.reads is not None and not self._writers_for(cell) <= self._writers_for(rival):
            return False
        if use.writes is None:
            return True
        return (
            self._readers_of(cell) <= self._readers_of(rival)
            and (use.reads is None or (rival.codec, rival.codec) in self._working)
            and (rival.json_match != "differs" or cell.json_match == "differs")
            and all(
                its <= own * (1 + _LARGER)
                for its, own in zip(_sizes(rival), _sizes(cell), strict=True)
            )
        )

    def _partners(self, cell: Cell) -> list[str]:
        """A language has one library in a plan, but a drop-in must work with today's too."""
        return [
            c.codec for c in self.cells if c.language != cell.language or c.codec in self._today
        ]

    def _readers_of(self, cell: Cell) -> set[str]:
        return {each for each in self._partners(cell) if (cell.codec, each) in self._working}

    def _writers_for(self, cell: Cell) -> set[str]:
        return {each for each in self._partners(cell) if (each, cell.codec) in self._working}


def _are_rivals(one: Cell, other: Cell) -> bool:
    return (one.language, one.wire_format) == (other.language, other.wire_format)


def _times(cell: Cell, *, hopeful: bool) -> dict[_Use, float]:
    """Infinite for a use that it lacks. A `hopeful` one leaves out slices that were held up."""

    def time(operation: str) -> float:
        if operation not in cell.ops or not Side(cell, operation, 1).sound_across_languages:
            return math.inf
        (process,) = cell.ops[operation].processes
        typical = median(ns / count for count, ns in process.slices) / (process.drift or 1)
        return min(comparable_time(process), typical if hopeful else math.inf)

    def total(use: _Use) -> float:
        return sum(
            count * min(time(way), time(f"{way}-own") if use.own_types else math.inf)
            for way, count in (("encode", use.writes), ("decode", use.reads))
            if count
        )

    return {use: total(use) for use in _USES}


def _sizes(cell: Cell) -> list[float]:
    assert cell.size
    return [cell.size.raw, *(each.size for each in cell.compression + cell.kafka)]
