"""How times moved between two runs. See docs/compare.md."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median, variance
from typing import TypeAlias

from wiremark.analysis.stats.intervals import ratio_interval
from wiremark.analysis.stats.ranking import Key, p_value, step_down
from wiremark.results.model import Interval

# A variance and its degrees of freedom.
_Part: TypeAlias = tuple[float, float]

# A series is taken to be at least as noisy as its unit, which is worth so many series' evidence.
_MOST_POOLED = 3
# For an error that is assumed and not estimated.
_KNOWN = 1_000


@dataclass(frozen=True)
class Shift:
    """New over old."""

    ratio: float
    # None if neither run has two rounds.
    ci: Interval | None
    p: float


def shifts(
    old: Sequence[Sequence[float]],
    new: Sequence[Sequence[float]],
    allowance: float = 0,
    lean: float = 0,
) -> list[Shift]:
    """A row is one series of a unit, with a time a round; a column of one run ran interleaved.

    `allowance` is the standard error, in logarithms, of what differs between the two runs as
    wholes. No number of rounds shows that or shrinks it. `lean` is another such error, with a
    sign: its cause can only have pushed the times that way, so it excuses no other shift.
    """
    before, after = ([[math.log(time) for time in row] for row in run] for run in (old, new))
    rounds = len(old[0]), len(new[0])
    # A run of one round is taken to be as noisy as the other.
    weights = [1 / n + (other == 1) for n, other in (rounds, rounds[::-1])]
    noises = [
        [[(part * weight, degrees) for part, degrees in parts] for parts in _noise(run)]
        for run, weight in zip((before, after), weights, strict=True)
    ]
    return [
        _shift(fmean(later) - fmean(earlier), [*one, *other], allowance, lean)
        for earlier, later, one, other in zip(before, after, *noises, strict=True)
    ]


def paired_shifts(old: Sequence[Sequence[float]], new: Sequence[Sequence[float]]) -> list[Shift]:
    """As `shifts`, where a column of both runs ran interleaved, so that its drift cancels."""
    gaps = [
        [math.log(after / before) for before, after in zip(*rows, strict=True)]
        for rows in zip(old, new, strict=True)
    ]
    if (rounds := len(gaps[0])) < 2:
        return [Shift(math.exp(row[0]), None, 1) for row in gaps]
    own = [variance(row) / rounds for row in gaps]
    # Few rounds often agree by luck, so none is expected to be calmer than is typical.
    typical, pooled = median(own), (rounds - 1) * max(1, min(len(own) - 1, _MOST_POOLED))
    return [
        _shift(fmean(row), [(typical, pooled), (max(its - typical, 0), rounds - 1)], 0, 0)
        for row, its in zip(gaps, own, strict=True)
    ]


def _noise(rows: list[list[float]]) -> list[list[_Part]]:
    """For each row, the variance of one round: what the round does to all, and the row's own."""
    degrees = len(rows[0]) - 1
    if not degrees:
        return [[] for _ in rows]
    round_means = [fmean(column) for column in zip(*rows, strict=True)]
    own = [variance([a - b for a, b in zip(row, round_means, strict=True)]) for row in rows]
    # Few rounds often agree by luck, so none is expected to be calmer than is typical.
    typical, pooled = median(own), degrees * max(1, min(len(rows) - 1, _MOST_POOLED))
    common = variance(round_means)

    def parts(seen: float, left: float) -> list[_Part]:
        # Codecs differ in how hard a bad round hits them. One that it hit less than the others is
        # believed halfway, and none counts as calmer than it was.
        shared = (common + min(seen, common)) / 2
        return [(shared, degrees), (max(left, typical, seen - shared), pooled)]

    return [parts(variance(row), left) for row, left in zip(rows, own, strict=True)]


def _shift(gap: float, parts: list[_Part], allowance: float, lean: float) -> Shift:
    if not parts:
        return Shift(math.exp(gap), None, 1)
    parts = [*parts, (allowance**2 + (lean**2 if gap * lean > 0 else 0), _KNOWN)]
    total = sum(part for part, _ in parts)
    # Welch and Satterthwaite's degrees of freedom.
    degrees = round(1 / sum((part / total) ** 2 / each for part, each in parts)) if total else 1
    error = math.sqrt(total)
    return Shift(
        math.exp(gap), ratio_interval(gap, error, degrees), p_value(abs(gap), error, degrees)
    )


def lasting_gap(old: Sequence[float], new: Sequence[float]) -> float:
    """The size of a shift, in logarithms, beyond what the rounds' ups and downs account for."""
    logs = [[math.log(time) for time in run] for run in (old, new)]
    by_chance = sum(variance(run) / len(run) for run in logs if len(run) > 1)
    return math.sqrt(max((fmean(logs[1]) - fmean(logs[0])) ** 2 - by_chance, 0))


def real_shifts(found: Mapping[Key, Shift]) -> set[Key]:
    """Holm's procedure: the chance of any false one is at most 5%, however many there are."""
    return step_down({key: shift.p for key, shift in found.items()}, lambda left: left)
