"""The scheduler, with made-up targets on a made-up machine whose clock only they advance."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

import pytest

from wiremark.analysis.stats.intervals import time_per_operation
from wiremark.analysis.stats.ranking import comparable_time
from wiremark.results.model import Process, Settings
from wiremark.timing.progress import Progress
from wiremark.timing.scheduler import Scheduler
from wiremark.timing.target import Reading
from wiremark.workers.process import WorkerError
from wiremark.workers.strata import Stratum

MS = 10**6
RECORDS = 7
WHOLE = (Stratum((0,), (0,), 1, 1),)


@dataclass
class Machine:
    """`slowness` takes the machine, and says how many times as long all work now takes."""

    slowness: object = lambda _: 1
    now: int = 0
    groups: int = 0
    alive: set = field(default_factory=set)
    most_alive: int = 0
    # Who took each slice, and each step after the slices.
    slices: list = field(default_factory=list)
    steps: list = field(default_factory=list)

    def work(self, ns):
        taken = round(ns * self.slowness(self))
        self.now += taken
        return taken


@dataclass(eq=False)
class FakeTarget:
    machine: Machine
    name: str
    # By operation: the nanoseconds per record in each stratum.
    costs: dict
    population: tuple = WHOLE
    memory_bytes: int = 1
    # The operation whose slices fail, and in which round.
    breaks: tuple = (None, None)
    starts: int = 0
    share_of_slices: float = 1
    family, start_seconds = "fake", 1

    @property
    def is_anchor(self):
        return self.name == "floor"

    @property
    def strata(self):
        return dict.fromkeys(self.costs, self.population)

    def start(self, group):
        self.starts += 1
        self.machine.groups += not self.machine.alive
        self.machine.alive.add(self)
        self.machine.most_alive = max(self.machine.most_alive, len(self.machine.alive))
        group.resources.callback(self.machine.alive.remove, self)
        return FakeRunner(self, group)


class FakeRunner:
    warm_ns = (50 * MS, 1_000 * MS)

    def __init__(self, target, group):
        self.target, self.machine, self.group = target, target.machine, group
        self.records = dict.fromkeys(target.costs, RECORDS)

    def prepare(self, sample):
        for step in ("load", "prime"):
            self.machine.steps.append(step)
            yield

    def run(self, operation, count):
        return Reading(self.machine.work(count * self.target.costs[operation][self.group.stratum]))

    def take_slice(self, operation, count):
        if (operation, self.group.round) == self.target.breaks:
            raise WorkerError("encode", operation)
        self.machine.slices.append(self.target.name)
        ns = self.run(operation, count).ns
        return Process([(count, ns)], cpu_ns=2 * ns)

    def side_work(self):
        return ()

    def follow_up(self, sample):
        yield [[partial(self.machine.steps.append, self.target.name)] * 20]

    def fail(self, error):
        costs = self.target.costs
        self.target.costs = {} if str(error) == "encode" else {"encode": costs["encode"]}


class FakeReference:
    def __init__(self, machine):
        self.machine, self.taken = machine, []

    def turns(self, slices, operations):
        return [[lambda: self.taken.append((10, self.machine.work(10 * MS)))] * slices]

    def close(self):
        self.ns = time_per_operation(self.taken) if self.taken else None


def targets(machine, **ns):
    return [FakeTarget(machine, name, {"encode": [cost]}) for name, cost in ns.items()]


def scheduled(machine, contest, *, rounds=2, memory=None, samples=None, seed=0):
    settings = Settings("run", seed, rounds=rounds, slices=30, slice_ns=10 * MS)
    samples = {} if samples is None else samples
    scheduler = Scheduler(settings, Progress(), memory, partial(FakeReference, machine))
    list(scheduler.rounds([contest], samples))
    assert not machine.alive
    return samples


def processes(samples, target, operation="encode"):
    return [sample.operations[operation] for sample in samples[target]]


def test_each_round_has_a_fresh_process_that_times_whole_passes():
    machine = Machine()
    fast, slow = contest = targets(machine, fast=1_000, slow=50_000)
    samples = scheduled(machine, contest, rounds=3)
    assert (fast.starts, slow.starts) == (3, 3)
    for target, ns in ((fast, 1_000), (slow, 50_000)):
        assert len(samples[target]) == 3
        for process in processes(samples, target):
            operations = sum(count for count, _ in process.slices)
            assert (len(process.slices), operations % RECORDS) == (30, 0)
            assert (time_per_operation(process.slices), process.cpu_ns) == (ns, 2 * ns * operations)
            assert (process.steady, process.drift, process.reference_ns) == (True, None, MS)
            assert process.warm_ns >= 50 * MS


def test_a_target_with_a_share_of_the_slices_spreads_them_over_the_round():
    machine = Machine()
    few, _ = contest = targets(machine, few=1_000, many=1_000)
    few.share_of_slices = 1 / 3
    scheduled(machine, contest, rounds=1)
    turns = [name for name in machine.slices if name in ("few", "many")]
    assert turns.count("few") * 3 == turns.count("many")
    half = len(turns) // 2
    assert abs(turns[:half].count("few") - turns[half:].count("few")) <= 2


def test_a_machine_that_slows_down_hits_all_alike_and_shows_in_the_reference():
    machine = Machine(lambda it: 1 + it.now / (1_000 * MS))
    a, b = contest = targets(machine, a=1_000, b=2_000)
    samples = scheduled(machine, contest)
    for one, other in zip(processes(samples, a), processes(samples, b), strict=True):
        assert comparable_time(one) > 1_300
        assert comparable_time(other) / comparable_time(one) == pytest.approx(2, rel=0.01)
        assert comparable_time(one) / one.reference_ns == pytest.approx(1_000 / MS, rel=0.01)


def test_all_go_through_each_step_together_and_take_turns_in_a_changing_order():
    machine = Machine()
    scheduled(machine, targets(machine, a=1_000, b=1_000, c=1_000), rounds=1)
    assert machine.steps[:6] == ["load"] * 3 + ["prime"] * 3
    for turns in (machine.slices, machine.steps[6:]):
        sweeps = ["".join(turns[at : at + 3]) for at in range(0, len(turns), 3)]
        assert {"".join(sorted(sweep)) for sweep in sweeps} == {"abc"}
        assert sum(one != other for one, other in pairwise(sweeps)) > len(sweeps) / 2


def test_the_seed_decides_the_order():
    def order(seed):
        machine = Machine()
        scheduled(machine, targets(machine, a=1_000, b=1_000), rounds=1, seed=seed)
        return machine.slices

    assert order(1) == order(1) != order(2)


def test_the_drift_between_groups_is_taken_out_and_not_doubled():
    machine = Machine(lambda it: 4 if it.groups % 2 else 1)
    _, a, b = contest = targets(machine, floor=100, a=1_000, b=3_000)
    samples = scheduled(machine, contest, rounds=4, memory=2)
    assert machine.most_alive == 2
    for one, other in zip(processes(samples, a), processes(samples, b), strict=True):
        assert sorted([one.drift, other.drift]) == pytest.approx([0.5, 2])
        assert (comparable_time(one), comparable_time(other)) == pytest.approx((2_000, 6_000))


def test_strata_are_timed_apart_and_weighted():
    machine = Machine()
    strata = (Stratum((0,), (0,), 0.999, 1), Stratum((1,), (1,), 0.001, 1))
    target = FakeTarget(machine, "a", {"encode": [1_000, 5 * MS]}, strata)
    (process,) = processes(scheduled(machine, [target], rounds=1), target)
    assert target.starts == 2
    assert time_per_operation(process.slices) == pytest.approx(999 + 5_000)


def test_a_target_that_fails_costs_the_others_nothing():
    machine = Machine()
    broken, sound = contest = targets(machine, broken=1_000, sound=1_000)
    broken.breaks = ("encode", 1)
    samples = scheduled(machine, contest, rounds=3)
    assert (len(samples[broken]), broken.starts) == (1, 2)
    assert (len(samples[sound]), sound.starts) == (3, 3)


def test_after_a_fault_in_one_operation_the_group_starts_over_without_it():
    machine = Machine()
    (other,) = targets(machine, other=1_000)
    costs = {"encode": [1_000], "encode-own": [500]}
    target = FakeTarget(machine, "a", costs, breaks=("encode-own", 1))
    samples = scheduled(machine, [target, other], rounds=3)
    assert (target.starts, other.starts) == (4, 4)
    assert [len(sample.operations) for sample in samples[target]] == [2, 1, 1]
    for each in (target, other):
        assert Counter(len(process.slices) for process in processes(samples, each)) == {30: 3}


def test_only_the_rounds_that_are_missing_are_run():
    machine = Machine()
    begun, fresh = targets(machine, begun=1_000, fresh=1_000)
    samples = scheduled(machine, [begun], rounds=2)
    kept = list(samples[begun])
    scheduled(machine, [begun, fresh], rounds=3, samples=samples)
    assert (begun.starts, fresh.starts) == (3, 3)
    assert samples[begun][:2] == kept
