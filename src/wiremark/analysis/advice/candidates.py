"""A way to write and read a record, and what it costs under a question."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, geometric_mean

from wiremark.analysis.advice.question import Question
from wiremark.analysis.stats.break_even import CostLine
from wiremark.analysis.stats.costs import Cost, standard_error
from wiremark.analysis.stats.ranking import comparable_time
from wiremark.results.codec_ids import without_toolchain
from wiremark.results.model import Cell, Compression, Difference, Estimate
from wiremark.results.operations import OFFERS, PLAIN_PAIR, direction
from wiremark.results.terms import NO_COMPRESSION

SCREENED_OUT = "it was screened out, as it could not win"

_OWN_PAIR = OFFERS["own"]


@dataclass(frozen=True)
class Side:
    """One operation of one codec: the writing or the reading side of a candidate."""

    cell: Cell
    operation: str
    # How often it runs for each record that is written.
    count: float

    @cached_property
    def rounds(self) -> list[float]:
        processes = self.cell.ops[self.operation].processes
        return [self.count * comparable_time(process) for process in processes]

    @cached_property
    def ns(self) -> float:
        return geometric_mean(self.rounds)

    @property
    def sound_across_languages(self) -> bool:
        """A cross read checks plain values, so only own types need a check of their own."""
        return self.operation not in _OWN_PAIR or self.cell.contends_in(self.operation)


@dataclass(frozen=True)
class Candidate:
    """A codec as it would be used: its operations, compression and size."""

    # The codec that it is named after, and whose check covers the writer and reader together.
    cell: Cell
    # Writing, then reading unless nothing is read.
    sides: Sequence[Side]
    # Bytes a record, after any compression.
    size: float
    transfers: float
    # Compressing and expanding, each with how often it runs.
    packing: tuple[tuple[Estimate, float], ...]

    @property
    def codec(self) -> str:
        return self.cell.codec

    @property
    def named(self) -> list[Cell]:
        """The libraries in its name."""
        return [self.cell]

    @property
    def libraries(self) -> list[Cell]:
        """Every library that it needs, a partner included."""
        return [*self.named, *(side.cell for side in self.borrowed)]

    @property
    def borrowed(self) -> list[Side]:
        """The sides that a partner supplies."""
        return [side for side in self.sides if side.cell is not self.cell]

    @property
    def own_types(self) -> bool:
        return any(side.operation in _OWN_PAIR for side in self.sides)

    @property
    def kept_data(self) -> bool:
        return all(self.cell.contends_in(side.operation) for side in self.sides)

    @property
    def differences(self) -> list[Difference]:
        own = self.own_types and self.cell.kept_data
        return (self.cell.checks["own"] if own else self.cell).differences

    @property
    def compression_ns(self) -> float:
        return sum(time.ns * count for time, count in self.packing)

    @cached_property
    def line(self) -> CostLine:
        work = sum(side.ns for side in self.sides) + self.compression_ns
        return CostLine(work, 8 * self.size * self.transfers)

    def cost(self, bandwidth: float) -> Cost:
        rounds = tuple(map(sum, zip(*(side.rounds for side in self.sides), strict=True)))
        # Timed one straight after the other, so their errors are taken to add up.
        error = sum(standard_error(time, len(rounds)) * count for time, count in self.packing)
        return Cost(self.line.at(bandwidth), sum(side.ns for side in self.sides), rounds, error)


class NotMeasuredError(Exception):
    """Says what the results lack, and which command supplies it."""


def candidates_of(cell: Cell, cells: Sequence[Cell], question: Question) -> list[Candidate]:
    """The ways to use a codec that ran: with plain values and, if asked, with its own types."""
    pairs = [PLAIN_PAIR, _OWN_PAIR] if question.own_types else [PLAIN_PAIR]
    counts = (1, question.reads) if question.reads else (1,)
    partner = _partner(cell, cells)
    found = []
    for pair in pairs:
        sides = [_side(cell, partner, *each) for each in zip(pair, counts, strict=False)]
        timed = [side for side in sides if side]
        if len(timed) == len(counts) and any(side.cell is cell for side in timed):
            found.append(costed([cell], timed, question))
    if not found:
        raise NotMeasuredError(_why_untimed(cell, partner, question))
    return found


def _partner(cell: Cell, cells: Sequence[Cell]) -> Cell | None:
    """The cell's partner, in the build with the same toolchain."""
    if not cell.partner:
        return None
    suffix = cell.codec.removeprefix(without_toolchain(cell.codec))
    partner = without_toolchain(cell.partner) + suffix
    return next((each for each in cells if each.codec == partner), None)


def _side(cell: Cell, partner: Cell | None, operation: str, count: float) -> Side | None:
    if operation in cell.ops:
        return Side(cell, operation, count)
    way = direction(operation)
    if partner and way in partner.ops and way not in map(direction, cell.ops):
        return Side(partner, way, count)
    return None


def _why_untimed(cell: Cell, partner: Cell | None, question: Question) -> str:
    if cell.screened_out:
        return SCREENED_OUT
    if cell.partner and not question.reads and "encode" not in cell.ops:
        return "it cannot encode"
    if cell.partner and not partner:
        other = without_toolchain(cell.partner)
        return f"it only encodes or only decodes; add --codec {other} to `wiremark run`"
    if partner and not partner.ran:
        return (
            f"it only encodes or only decodes, and its partner {partner.codec} is {partner.verdict}"
        )
    return "its encode and decode were not both timed; `wiremark run` without --ops times them"


def costed(writers: Sequence[Cell], sides: Sequence[Side], question: Question) -> Candidate:
    """The bytes are those of `writers`, each of which writes an equal share of the records."""
    sizes: list[float] = []
    packing: list[tuple[Estimate, float]] = []
    for cell in writers:
        if not cell.size:
            raise NotMeasuredError("it has no size; `wiremark run` measures that")
        if not (question.compression or question.transport):
            sizes.append(cell.size.raw)
            continue
        packed, share = packed_as(cell, question), 1 / len(writers)
        if not packed or (question.compression and not packed.compress):
            lacking = "Kafka sizes" if question.transport else f"{question.compression} times"
            raise NotMeasuredError(f"it has no {lacking}; `wiremark run` takes them")
        sizes.append(packed.size)
        if packed.compress and packed.expand:
            packing += [(packed.compress, share), (packed.expand, share * question.all_reads)]
    return Candidate(writers[0], sides, fmean(sizes), question.transfers, tuple(packing))


def packed_as(cell: Cell, question: Question) -> Compression | None:
    method = question.compression or NO_COMPRESSION
    variants = [
        each
        for each in (cell.kafka if question.transport else cell.compression)
        if each.method == method
    ]
    choose = max if question.batched else min
    return choose(variants, key=lambda each: each.batch, default=None)


class Sides:
    """Shared by many combinations, as a side works out its time once."""

    def __init__(self) -> None:
        self._made: dict[tuple[str, str, float], Side] = {}

    def of(self, cell: Cell, way: str, question: Question) -> list[Side]:
        """The timed operations by which a library may `encode` or `decode`."""
        count = 1 / len(question.writers) if way == "encode" else question.reads
        names = [way, f"{way}-own"] if question.own_types else [way]
        return [
            self._made.setdefault((cell.codec, name, count), Side(cell, name, count))
            for name in names
            if name in cell.ops
        ]
