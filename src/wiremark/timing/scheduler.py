"""Rounds of fresh processes that take slices in turn. It gives raw samples, and judges nothing."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import TypeVar

import psutil

from wiremark.results.model import Process, Settings
from wiremark.timing.groups import make_groups, note_drift
from wiremark.timing.progress import Progress
from wiremark.timing.reference import Reference
from wiremark.timing.slices import interleave, plan_slices, slices_for
from wiremark.timing.target import Group, Runner, Sample, Samples, Target, Turns
from wiremark.timing.warm import warm_up
from wiremark.timing.weighting import weighted_sample
from wiremark.workers.process import WorkerError

_Result = TypeVar("_Result")


class _StartOverError(Exception):
    """A target goes on without some of its figures, but its processes may be broken."""


@dataclass(eq=False)
class _Live:
    target: Target
    runner: Runner
    stratum: int
    sample: Sample = field(default_factory=Sample)

    def attempt(self, step: Callable[[], _Result]) -> _Result | None:
        """None if the target has failed, now or before."""
        if not _operations(self.target, self.stratum):
            return None
        try:
            return step()
        except WorkerError as error:
            self.runner.fail(error)
            if _operations(self.target, self.stratum):
                raise _StartOverError from error
            return None


@dataclass
class Scheduler:
    settings: Settings
    progress: Progress
    # For all live processes together; by default half of what is free.
    memory_bytes: int | None = None
    new_reference: Callable[[], Reference] = Reference

    def rounds(
        self, contests: Sequence[Sequence[Target]], samples: Samples, phase: str = "measuring"
    ) -> Iterator[None]:
        """Add to `samples` the rounds that it lacks, and yield whenever a contest has had one.

        The targets of one contest share their slices.
        """
        rounds = self.settings.rounds
        everyone = [target for contest in contests for target in contest if target.strata]
        done = {target: samples.setdefault(target, []) for target in everyone}
        first = min(map(len, done.values()), default=rounds)
        self._shuffler = random.Random(self.settings.seed + first)
        seconds = sum(self._seconds(each) * (rounds - len(own)) for each, own in done.items())
        self.progress.begin(phase, seconds, timed=True)
        for number in range(first, rounds):
            for contest in contests:
                if due := [each for each in contest if each.strata and len(done[each]) == number]:
                    for target, sample in self._round(due, number).items():
                        done[target].append(sample)
                    yield
            self.progress.milestone(f"round {number + 1} of {rounds}")

    def _seconds(self, target: Target) -> float:
        counts = list(map(len, target.strata.values()))
        slices = sum(counts) * self._slices_of(target)
        return max(counts) * target.start_seconds + slices * self.settings.slice_ns / 1e9

    def _slices_of(self, target: Target) -> int:
        return slices_for(target.share_of_slices, self.settings.slices)

    def _round(self, targets: Sequence[Target], number: int) -> dict[Target, Sample]:
        deepest = max(len(strata) for each in targets for strata in each.strata.values())
        passes = [self._stratum(targets, number, stratum) for stratum in range(deepest)]
        return {
            target: weighted_sample([each[target] for each in passes if target in each], strata)
            for target in targets
            if (strata := target.strata)
        }

    def _stratum(
        self, targets: Sequence[Target], number: int, stratum: int
    ) -> dict[Target, Sample]:
        budget = self.memory_bytes or psutil.virtual_memory().available // 2
        sound = [target for target in targets if _operations(target, stratum)]
        together = make_groups(sound, budget, self._shuffler)
        groups = [self._group(members, number, stratum) for members in together]
        note_drift(groups)
        return {target: sample for group in reversed(groups) for target, sample in group.items()}

    def _group(self, targets: Sequence[Target], number: int, stratum: int) -> dict[Target, Sample]:
        # All start over with the one that must, so that they still share their slices.
        while True:
            with suppress(_StartOverError), ExitStack() as resources:
                group = Group(number, stratum, resources)
                live = [
                    _Live(target, target.start(group), stratum)
                    for target in self._shuffled(targets)
                    if _operations(target, stratum)
                ]
                self._measure(live)
                return {e.target: e.sample for e in live if _operations(e.target, stratum)}

    def _measure(self, live: list[_Live]) -> None:
        for _ in self._in_step({each: each.runner.prepare(each.sample) for each in live}):
            self.progress.advance(0)
        plans = [
            (each, turns)
            for each in live
            for turns in each.attempt(partial(self._warm, each)) or ()
        ]
        if plans:
            self._take_slices(plans, live)
        follow_ups = {each: each.runner.follow_up(each.sample) for each in live}
        for step in self._in_step(follow_ups):
            self._take_turns([(each, turns) for each, own in step for turns in own if turns])

    def _in_step(
        self, running: dict[_Live, Iterator[_Result]]
    ) -> Iterator[list[tuple[_Live, _Result]]]:
        """Advance each once, in a fresh order, until all have ended."""
        while running:
            step = []
            for each in self._shuffled(list(running)):
                if yielded := each.attempt(partial(_next_if_any, running[each])):
                    step.append((each, yielded[0]))
                else:
                    del running[each]
            yield step

    def _warm(self, live: _Live) -> list[Turns]:
        """Gives the slices of each operation."""
        runner, settings, slices = live.runner, self.settings, self._slices_of(live.target)
        primed = max((each.warm_ns or 0 for each in live.sample.operations.values()), default=0)
        warmth = warm_up(runner.run, runner.records, *runner.warm_ns, primed)
        self.progress.advance(live.target.start_seconds)
        plans: list[Turns] = []
        for name, records in runner.records.items():
            process = live.sample.operations.setdefault(name, Process([]))
            process.warm_ns = (process.warm_ns or 0) + warmth.ns
            process.steady = warmth.steady and process.steady is not False
            ns = warmth.per_operation[name]
            counts = plan_slices(ns, records, slices, settings.slice_ns)
            seconds = slices * settings.slice_ns / 1e9 / len(counts)
            plans.append([partial(self._slice, live, name, count, seconds) for count in counts])
        return plans

    def _slice(self, live: _Live, operation: str, count: int, seconds: float) -> None:
        _add(live.sample.operations[operation], live.runner.take_slice(operation, count))
        self.progress.advance(seconds)

    def _take_slices(self, plans: list[tuple[_Live, Turns]], live: list[_Live]) -> None:
        with closing(self.new_reference()) as reference:
            own = reference.turns(max(self._slices_of(each.target) for each in live), len(plans))
            own += [turns for each in live for turns in each.attempt(each.runner.side_work) or ()]
            self._take_turns([*plans, *((None, turns) for turns in own)])
        for each in live:
            for process in each.sample.operations.values():
                process.reference_ns = reference.ns

    def _take_turns(self, plans: Sequence[tuple[_Live | None, Turns]]) -> None:
        owned = [[(live, turn) for turn in turns] for live, turns in plans]
        for live, turn in interleave(owned, self._shuffler):
            if live:
                live.attempt(turn)
            else:
                turn()
            self.progress.advance(0)

    def _shuffled(self, items: Sequence[_Result]) -> list[_Result]:
        return self._shuffler.sample(items, len(items))


def _operations(target: Target, stratum: int) -> list[str]:
    return [name for name, strata in target.strata.items() if stratum < len(strata)]


def _next_if_any(steps: Iterator[_Result]) -> list[_Result]:
    return list(islice(steps, 1))


def _add(total: Process, taken: Process) -> None:
    def summed(so_far: int | None, more: int | None) -> int | None:
        """Unknown if it is for any slice."""
        if not total.slices:
            return more
        return None if so_far is None or more is None else so_far + more

    total.cpu_ns = summed(total.cpu_ns, taken.cpu_ns)
    total.provider_cpu_ns = summed(total.provider_cpu_ns, taken.provider_cpu_ns)
    total.slices += taken.slices
    if taken.calls:
        total.calls = [*(total.calls or ()), *taken.calls]
