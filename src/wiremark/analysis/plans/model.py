"""What a plan is, and all that is said beside the three."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal, TypeAlias

from wiremark.analysis.advice.candidates import packed_as
from wiremark.analysis.advice.combinations import Combination
from wiremark.analysis.advice.question import Question
from wiremark.analysis.stats.ranking import Comparison
from wiremark.results.compat import CrossRead
from wiremark.results.model import Cell

Kind: TypeAlias = Literal["today", "drop-in", "best"]
# By language.
Libraries: TypeAlias = Mapping[str, Cell]

SECONDS_A_DAY = 86_400
# A saving under both is seldom worth a change.
LITTLE_CORES, LITTLE_BYTES_A_DAY = 1, 100e9


@dataclass(frozen=True)
class Setup:
    """One format, a library for each language, and a compression."""

    way: Combination
    # With this set-up's compression.
    question: Question

    @property
    def wire_format(self) -> str:
        return self.way.cell.wire_format

    @property
    def compression(self) -> str | None:
        return self.question.compression

    @property
    def libraries(self) -> Libraries:
        return {cell.language: cell for cell in self.way.named}

    @property
    def codecs(self) -> dict[str, str]:
        return {language: cell.codec for language, cell in self.libraries.items()}

    @property
    def cost_ns(self) -> float:
        return self.way.line.at(self.question.bandwidth)

    @property
    def cpu_ns(self) -> float:
        """Of all the sides together, for each record that is written."""
        return self.way.line.work_ns

    @property
    def size(self) -> float:
        return self.way.size

    @property
    def size_in_batches(self) -> float | None:
        """With zstd, which shows how much of a format's lead batches would take away."""
        terms = replace(self.question, compression="zstd", batched=True)
        sizes = [each.size for cell in self.way.writers if (each := packed_as(cell, terms))]
        return fmean(sizes) if sizes else None

    @property
    def fills_no_batch(self) -> bool:
        """Whether the sample is too small for one of Kafka's batches."""
        packed = ((packed_as(cell, self.question), cell.records) for cell in self.way.writers)
        return bool(self.question.transport) and any(p and p.batch >= n for p, n in packed)

    @property
    def rough(self) -> list[str]:
        """Its libraries that were screened out, which only those of today can be."""
        return [cell.codec for cell in self.way.named if cell.screened_out]

    @property
    def misread(self) -> CrossRead | None:
        return next((read for read in self.way.reads if not read.kept_data), None)

    def sides(self) -> dict[tuple[str, str], float]:
        """By `write` or `read` and language: the time for one record, compression included."""
        packed = [packed_as(cell, self.question) for cell in self.way.writers]
        expand = sum(each.expand.ns for each in packed if each and each.expand) / len(packed)
        writing, reading = self.way.sides[: len(packed)], self.way.sides[len(packed) :]
        found = {
            ("write", side.cell.language): side.ns / side.count
            + (each.compress.ns if each and each.compress else 0)
            for side, each in zip(writing, packed, strict=True)
        }
        return found | {("read", s.cell.language): s.ns / s.count + expand for s in reading}

    def swapped_from(self, other: "Setup") -> list[str]:
        """The languages whose library differs."""
        return [each for each, codec in self.codecs.items() if codec != other.codecs[each]]

    def changes_from(self, other: "Setup") -> tuple[bool, bool, int]:
        """It sorts by how much work the change is."""
        swapped = len(self.swapped_from(other))
        return self.wire_format != other.wire_format, self.compression != other.compression, swapped

    def is_same_as(self, other: "Setup") -> bool:
        return not any(self.changes_from(other))


@dataclass(frozen=True)
class Plan:
    kind: Kind
    setup: Setup
    # Its cost over today's. None if it is today's, or if that is not known.
    against_today: Comparison | None = None
    # A cheaper set-up that gave way to what the user has, as a tie or as maybe noise.
    passed_up: tuple[Setup, Comparison] | None = None

    @property
    def cores(self) -> float | None:
        rate = self.setup.question.rate
        return None if rate is None else self.setup.cpu_ns * rate / 1e9

    @property
    def bytes_per_day(self) -> float | None:
        rate = self.setup.question.rate
        return None if rate is None else self.setup.size * rate * SECONDS_A_DAY


@dataclass(frozen=True)
class LostFormat:
    wire_format: str
    # Its cheapest set-up, and that one's cost over the best plan's.
    setup: Setup | None = None
    against_best: Comparison | None = None
    # If it has none.
    why: str = ""


@dataclass(frozen=True)
class Decision:
    dataset: str
    question: Question
    today: Plan | None = None
    drop_in: Plan | None = None
    best: Plan | None = None
    # Why there is no best plan, and why there is none for today.
    obstacle: str | None = None
    why_no_today: str | None = None
    lost: tuple[LostFormat, ...] = ()
    # The best plan on other terms, where it is another and a clear gain.
    with_own_types: Setup | None = None
    in_batches: Setup | None = None

    @property
    def plans(self) -> list[Plan]:
        return [plan for plan in (self.today, self.drop_in, self.best) if plan]

    @property
    def savings(self) -> tuple[float, float] | None:
        """The best plan's, for each record: nanoseconds of CPU, and bytes."""
        if not (self.today and self.best and self.best.against_today):
            return None
        today, best = self.today.setup, self.best.setup
        return today.cpu_ns - best.cpu_ns, today.size - best.size

    @property
    def rate_that_matters(self) -> float | None:
        """Below so many records a second, little is at stake."""
        if not (savings := self.savings):
            return None
        little = LITTLE_CORES * 1e9, LITTLE_BYTES_A_DAY / SECONDS_A_DAY
        rates = [limit / saved for limit, saved in zip(little, savings, strict=True) if saved > 0]
        return min(rates, default=None)
