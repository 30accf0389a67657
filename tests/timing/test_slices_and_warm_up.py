import random
from collections import Counter
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wiremark.timing.groups import make_groups
from wiremark.timing.slices import interleave, plan_slices
from wiremark.timing.target import Reading
from wiremark.timing.warm import needs_priming, take_steps, warm_up

MS, SECOND = 10**6, 10**9


@given(st.floats(1, 1e10), st.integers(1, 4_096))
def test_slices_add_up_to_whole_passes(per_operation, records):
    counts = plan_slices(per_operation, records, 30, 10 * MS)
    assert sum(counts) % records == 0
    assert 3 <= len(counts) <= 30
    assert min(counts) >= max(counts) - 1 >= 0
    assert min(counts) >= 1


def test_an_operation_slower_than_a_slice_runs_a_bounded_number_of_times():
    assert plan_slices(2 * SECOND, 1, 30, 10 * MS) == [1, 1, 1]
    assert plan_slices(1_000, 100, 30, 10 * MS) == [10_000] * 30


def test_each_takes_one_turn_a_sweep_in_a_changing_order():
    turns = interleave([[key] * 30 for key in "abcd"], random.Random(0))
    sweeps = ["".join(turns[at : at + 4]) for at in range(0, 120, 4)]
    assert {"".join(sorted(sweep)) for sweep in sweeps} == {"abcd"}
    assert len(set(sweeps)) > 10


@dataclass(frozen=True)
class Member:
    family: str
    name: str
    memory_bytes: int
    strata = ()

    @property
    def is_anchor(self):
        return self.name == "floor"


def test_a_language_that_does_not_fit_is_split_around_its_floor():
    small = [Member("go", name, 10) for name in ("floor", "a", "b")]
    large = [Member("java", name, 300) for name in ("floor", *"abcde")]
    groups = make_groups(small + large, 1_000, random.Random(0))
    assert groups[0] == small
    assert all(sum(each.memory_bytes for each in group) <= 1_000 for group in groups)
    assert all(large[0] in group for group in groups[1:])
    assert Counter(each for group in groups for each in group) == Counter(small + large) + Counter(
        {large[0]: 2}
    )


def made_up_worker(speed_at, compiling_until):
    """Its nanoseconds an operation depend on how long it has run."""
    clock = 0

    def run(_operation, count):
        nonlocal clock
        ns = round(count * speed_at(clock))
        clock += ns
        return Reading(ns, min(clock, compiling_until))

    return run


def warmed(speed_at, compiling_until=0):
    return warm_up(
        made_up_worker(speed_at, compiling_until), {"encode": 10, "decode": 10}, SECOND // 2
    )


@pytest.mark.parametrize(
    ("compiling_until", "least", "most"),
    [(0, 0, MS), (SECOND, SECOND, 1.1 * SECOND), (99 * SECOND, 5 * SECOND, 5.1 * SECOND)],
    ids=["no compiler", "a compiler that finishes", "one that does not"],
)
def test_priming_lasts_while_the_compiler_is_busy(compiling_until, least, most):
    source = take_steps(made_up_worker(lambda _: 1_000, compiling_until), {"encode": 10})
    steps = []
    while needs_priming(steps):
        steps.append(next(source))
    assert least < steps[-1].elapsed_ns < most


def test_a_steady_worker_is_warmed_no_longer_than_it_must_be():
    warmth = warmed(lambda _: 1_000)
    assert warmth.steady
    assert warmth.ns < 0.55 * SECOND


def test_a_plateau_is_not_the_end_while_the_compiler_is_busy():
    warmth = warmed(lambda at: 5_000 if at < 3 * SECOND else 1_000, compiling_until=3 * SECOND)
    assert (warmth.steady, warmth.per_operation["encode"]) == (True, 1_000)
    assert 3 * SECOND < warmth.ns < 3.5 * SECOND


def test_a_worker_that_keeps_getting_faster_is_given_up_on():
    warmth = warmed(lambda at: 100_000 * 0.6 ** (at / SECOND))
    assert not warmth.steady
    assert warmth.ns < 11 * SECOND


def test_a_slow_operation_warms_in_bounded_time():
    warmth = warmed(lambda _: SECOND / 10)
    assert (warmth.steady, warmth.ns) == (True, 8 * SECOND)
