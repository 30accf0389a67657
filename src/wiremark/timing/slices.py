"""How many operations each slice runs, and in which order slices are taken."""

import math
import random
from collections.abc import Sequence
from typing import TypeVar

Turn = TypeVar("Turn")

SLICE_NS = 10_000_000
# One operation of a very slow codec would leave nothing to average over.
_LEAST_OPERATIONS = 3
_FEWEST_SHARED = 10


def slices_for(share: float, slices: int) -> int:
    """A share of an effort's slices, but enough to show a trend."""
    return min(slices, max(round(share * slices), _FEWEST_SHARED))


def plan_slices(per_operation_ns: float, records: int, slices: int, slice_ns: int) -> list[int]:
    """Counts that add up to whole passes, so that every codec times every record equally often."""
    passes = round(slices * slice_ns / per_operation_ns / records)
    total = records * max(passes, math.ceil(_LEAST_OPERATIONS / records))
    count = min(slices, total)
    return [total * (n + 1) // count - total * n // count for n in range(count)]


def interleave(plans: Sequence[Sequence[Turn]], shuffler: random.Random) -> list[Turn]:
    """Sweeps in which each plan has one turn, in a fresh order. A short plan is spread evenly."""
    sweeps: list[list[Turn]] = [[] for _ in range(max(map(len, plans), default=0))]
    for plan in plans:
        offset = shuffler.random()
        for number, turn in enumerate(plan):
            sweeps[int((number + offset) * len(sweeps) / len(plan))].append(turn)
    for sweep in sweeps:
        shuffler.shuffle(sweep)
    return [turn for sweep in sweeps for turn in sweep]
