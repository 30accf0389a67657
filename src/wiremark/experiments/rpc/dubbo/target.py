"""A serialization as the scheduler times it: a connection, on which each endpoint is an operation.

Compiling Dubbo is most of a round, so unless they are isolated all share one pair of JVMs.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from wiremark.experiments.rpc.dubbo.link import PROVIDER_THREADS, Link
from wiremark.experiments.rpc.dubbo.pair import Deployment, JvmPair
from wiremark.experiments.rpc.dubbo.services import EMPTY
from wiremark.experiments.rpc.dubbo.trial import DubboTrial
from wiremark.results.model import Process
from wiremark.timing.slices import SLICE_NS, plan_slices
from wiremark.timing.target import Group, Reading, Sample, Turns
from wiremark.timing.warm import LONGEST_WARM_NS, Step, take_steps, warm_up, was_compiling, windows
from wiremark.workers.process import WorkerError, blaming
from wiremark.workers.strata import BATCH_BYTES, Stratum

# A call wakes several threads in two processes, and varies more than a loop does.
CALL_SLICE_NS = 3 * SLICE_NS
_LEAST_WARM_NS, _QUIET_NS = 1.5e9, 2e9
# Most of the code runs once per call, and HotSpot optimises a method only after 5,000 runs, or
# several times that while its compilers are busy. Until then the speed looks steady, and is not.
_LEAST_CALLS_PER_PAIR, _LEAST_CALLS_PER_LINK = 30_000, 10_000
# Of a slice's calls, this share is first made again untimed: what has just woken is slow.
_LEAD_IN = 0.1
_THREADS_PER_CALLER = _LEAST_CALLS_PER_CALLER = 8
_RACED_CALLS = 500
# Of a round's calls, so many evenly spaced percentiles are kept.
_KEPT_CALLS = 500


@dataclass(eq=False)
class DubboTarget:
    # Of one serialization.
    trials: Sequence[DubboTrial]
    deployment: Deployment
    # The longest that a pair of JVMs calls while it waits for its JIT compilers.
    priming_seconds: float
    start_seconds: float
    share_of_slices: float = 1
    family = "dubbo"
    is_anchor = False
    memory_bytes = 0

    @property
    def strata(self) -> Mapping[str, Sequence[Stratum]]:
        own = {each.endpoint: list(each.workload.strata) for each in self.trials if each.is_sound}
        return own and {EMPTY: [Stratum((0,), (0,), 1, 1)], **own}

    def start(self, group: Group) -> "_Connection":
        owner = self if self.trials[0].settings.isolate else _SharedJvms
        if owner not in group.shared:
            pair = group.resources.enter_context(closing(JvmPair(self.deployment)))
            group.shared[owner] = _SharedJvms(pair, self.priming_seconds * 1e9)
        return _Connection(self, group.shared[owner], group.stratum)


class _SharedJvms:
    """What the connections of one pair of JVMs have in common."""

    def __init__(self, pair: JvmPair, longest_priming_ns: float) -> None:
        self.pair, self.longest_priming_ns = pair, longest_priming_ns
        self.connections: list[_Connection] = []
        self.loaded: set[str] = set()
        self.priming: list[Step] = []
        self.is_primed = False
        # The compilers' time when the first slice began, and the time of the slices since.
        self.jit_before: int | None = None
        self.timed_ns = 0

    @property
    def calls(self) -> list[int]:
        return [each.calls for each in self.connections if each.is_sound]

    @property
    def elapsed_ns(self) -> int:
        return self.priming[-1].elapsed_ns if self.priming else 0

    def note_priming(self, ns: int) -> None:
        self.priming.append(Step({}, self.elapsed_ns + ns, self.pair.jit_ns()))
        earlier, _ = windows(self.priming, _QUIET_NS)
        is_quiet = bool(earlier) and not was_compiling(earlier[-1], self.priming[-1])
        is_used = min(self.calls) >= _LEAST_CALLS_PER_LINK
        self.is_primed = is_quiet and is_used and sum(self.calls) >= _LEAST_CALLS_PER_PAIR

    def compiled_during_slices(self) -> bool:
        during = Step({}, self.timed_ns, self.pair.jit_ns())
        return was_compiling(Step({}, 0, self.jit_before or 0), during)


class _Connection:
    def __init__(self, target: DubboTarget, shared: _SharedJvms, stratum: int) -> None:
        self._shared, self._settings = shared, target.trials[0].settings
        self._link = Link(shared.pair, target.trials[0].serialization, len(shared.connections))
        shared.connections.append(self)
        self._timed = {
            trial: list(trial.workload.strata.items())[stratum]
            for trial in target.trials
            if trial.is_sound and stratum < len(trial.workload.strata)
        }
        own = {trial.endpoint: len(batch.indices) for trial, (_, batch) in self._timed.items()}
        self.records: Mapping[str, int] = {EMPTY: 1} | own
        self.warm_ns = _LEAST_WARM_NS, min(shared.longest_priming_ns, LONGEST_WARM_NS)
        is_alone = any(trial.failed_with_callers for trial in self._timed)
        self._callers = 1 if is_alone else self._settings.threads or 1
        self._next = dict.fromkeys(self.records, 0)
        self.calls = 0

    @property
    def is_sound(self) -> bool:
        return all(trial.is_sound for trial in self._timed)

    def _time(self, endpoint: str, count: int, callers: int = 1) -> int:
        with blaming("threads" if callers > 1 else None):
            ns = self._link.time(
                endpoint, self.records[endpoint], self._next[endpoint], count, callers
            )
        self._next[endpoint] += count
        self.calls += count
        return ns

    def run(self, operation: str, count: int, callers: int = 1) -> Reading:
        return Reading(self._time(operation, count, callers), self._shared.pair.jit_ns())

    def prepare(self, sample: Sample) -> Iterator[None]:
        shared, link = self._shared, self._link
        shared.pair.set_up()
        # The collector scans every thread, so the ports divide the usual number among them.
        usual = PROVIDER_THREADS // len(shared.connections)
        threads = min(max(usual, _THREADS_PER_CALLER * self._callers), PROVIDER_THREADS)
        link.connect(link.export(threads))
        # The records come after every connection, as a port is open to anyone until then.
        yield
        for trial, (_, batch) in self._timed.items():
            if trial.endpoint not in shared.loaded:
                trial.load(shared.pair, batch)
                shared.loaded.add(trial.endpoint)
        yield
        steps = take_steps(
            lambda *asked: Reading(self._time(*asked)), dict.fromkeys(self.records, 1)
        )
        primed_ns = 0
        while not shared.is_primed and shared.elapsed_ns < shared.longest_priming_ns:
            if self.calls < _LEAST_CALLS_PER_LINK or min(shared.calls) >= _LEAST_CALLS_PER_LINK:
                before, primed_ns = primed_ns, next(steps).elapsed_ns
                shared.note_priming(primed_ns - before)
            yield
        sample.operations = {
            name: Process([], primed_ns, shared.is_primed) for name in self.records
        }

    def take_slice(self, operation: str, count: int) -> Process:
        shared, sides = self._shared, self._shared.pair.sides
        if shared.jit_before is None:
            shared.jit_before = shared.pair.jit_ns()
        if count > 1:
            lead = math.ceil(count * _LEAD_IN)
            self._link.time(operation, self.records[operation], self._next[operation] - lead, lead)
        before = [side.cpu_ns() for side in sides]
        taken = Process([(count, self._time(operation, count))])
        pairs = zip(before, (side.cpu_ns() for side in sides), strict=True)
        if len(used := [end - start for start, end in pairs if start and end]) == len(sides):
            taken.provider_cpu_ns, taken.cpu_ns = used[0], sum(used)
        taken.calls = None if operation == EMPTY else self._link.call_times()
        shared.timed_ns += taken.slices[0][1]
        shared.pair.watch()
        return taken

    def side_work(self) -> Sequence[Turns]:
        return ()

    def follow_up(self, sample: Sample) -> Iterator[Sequence[Turns]]:
        is_steady = not self._shared.compiled_during_slices()
        for trial, (stratum, _) in self._timed.items():
            process, count = sample.operations[trial.endpoint], round(_KEPT_CALLS * stratum.share)
            calls = sorted(process.calls or ())
            process.calls = [calls[(2 * n + 1) * len(calls) // (2 * count)] for n in range(count)]
        yield ()
        if self._callers > 1:
            with blaming("threads"):
                is_warm, turns = self._start_callers(sample)
            is_steady &= is_warm
            yield turns
        for process in sample.operations.values():
            process.steady = process.steady and is_steady
        # These very JVMs must have used the serialization, and must still keep the data.
        for trial, (_, batch) in self._timed.items():
            trial.check(self._link, batch)

    def _start_callers(self, sample: Sample) -> tuple[bool, list[Turns]]:
        """Check what arrives when the callers run at once, warm them, and plan their slices."""
        callers, passes = self._callers, {}
        for trial, (_, batch) in self._timed.items():
            records = len(batch.indices)
            raced = min(math.ceil(_RACED_CALLS / records), BATCH_BYTES // max(batch.size, 1))
            trial.check(self._link, batch, max(1, raced), callers)
            # Enough whole passes to keep every caller busy.
            passes[trial.endpoint] = records * math.ceil(callers / records)
        warmth = warm_up(partial(self.run, callers=callers), passes, *self.warm_ns)

        def take(endpoint: str, count: int) -> None:
            process, taken = (
                sample.operations[endpoint],
                (count, self._time(endpoint, count, callers)),
            )
            process.thread_slices = [*(process.thread_slices or ()), taken]

        turns: list[Turns] = []
        for endpoint, ns in warmth.per_operation.items():
            # So long that the callers' starting and stopping is a small part of a slice.
            slice_ns = round(max(3 * CALL_SLICE_NS, _LEAST_CALLS_PER_CALLER * callers * ns))
            slices = math.ceil(self._settings.slices * CALL_SLICE_NS / slice_ns)
            counts = plan_slices(ns, self.records[endpoint], slices, slice_ns)
            turns.append([partial(take, endpoint, count) for count in counts])
        return warmth.steady, turns

    def fail(self, error: WorkerError) -> None:
        """A fault costs a serialization its cells. One that ends a JVM costs all that share it."""
        # After a fault with several callers, the round starts over in other JVMs.
        pair, is_fatal = self._shared.pair, error.stage in ("crash", "timeout") and not error.part
        for connection in self._shared.connections if is_fatal else [self]:
            for trial in connection._timed:
                if trial.is_sound:
                    trial.fail(error, pair)
        for side in pair.sides if is_fatal else ():
            side.kill()
