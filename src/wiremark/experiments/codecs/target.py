"""A codec as the scheduler times it."""

import hashlib
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from wiremark.analysis.stats.intervals import time_per_operation
from wiremark.experiments.codecs.compression import CompressionTimer
from wiremark.experiments.codecs.trial import CodecTrial
from wiremark.results.model import Process
from wiremark.results.operations import OFFER_OF, PLAIN_PAIR, direction
from wiremark.timing.slices import SLICE_NS
from wiremark.timing.target import Group, Reading, Sample, Turns
from wiremark.timing.warm import LONGEST_WARM_NS, Step, needs_priming, take_steps, warm_up
from wiremark.workers.process import WorkerError, blaming
from wiremark.workers.strata import BATCH_BYTES, Stratum
from wiremark.workers.workload import read_frames

# Long enough that starting the threads is a small part of it.
_THREAD_SLICE_NS = 5 * SLICE_NS
_RACED_ROUND_TRIPS = 2_000
_LEAD_IN_CALLS, _LEAD_IN_NS = 2_000, 2_000_000
_CALLS_PER_TURN = 50
# Each thread has a copy of the records, and a fixed heap has room for this many.
_COPIES_PER_HEAP = 4


@dataclass(eq=False)
class CodecTarget:
    trial: CodecTrial

    @property
    def family(self) -> str:
        return self.trial.codec.language

    @property
    def is_anchor(self) -> bool:
        return self.trial.codec.is_floor

    @property
    def memory_bytes(self) -> int:
        return self.trial.memory_bytes

    @property
    def start_seconds(self) -> float:
        return self.trial.language.start_seconds

    @property
    def share_of_slices(self) -> float:
        return self.trial.language.share_of_slices

    @property
    def strata(self) -> Mapping[str, Sequence[Stratum]]:
        return dict.fromkeys(self.trial.operations, tuple(self.trial.workload.strata))

    def start(self, group: Group) -> "CodecRunner":
        return group.resources.enter_context(closing(CodecRunner(self.trial, group)))


class CodecRunner:
    def __init__(self, trial: CodecTrial, group: Group) -> None:
        self._trial, self._settings, self._round = trial, trial.settings, group.round
        self._stratum, self._batch = list(trial.workload.strata.items())[group.stratum]
        # By the bytes that they compress, and how.
        self._timers: dict[object, CompressionTimer] = group.shared
        self._packed: object = None
        self._pass = len(self._batch.indices)
        self.records: Mapping[str, int] = dict.fromkeys(trial.operations, self._pass)
        self.warm_ns = trial.language.least_warm_seconds * 1e9, LONGEST_WARM_NS
        heaps = math.ceil((trial.threads or 1) / _COPIES_PER_HEAP)
        self._worker = trial.start_worker(self._batch.size * heaps)

    def _ask(self, command: str, operation: str, *arguments: object) -> dict[str, str]:
        with blaming("threads" if command == "parallel" else OFFER_OF.get(operation)):
            return self._worker.ask(direction(operation), command, operation, *arguments)

    def run(self, operation: str, count: int, command: str = "time") -> Reading:
        reply = self._ask(command, operation, count)
        return Reading(int(reply["ns"]), int(reply.get("jit_ns", 0)))

    def prepare(self, sample: Sample) -> Iterator[None]:
        # The cold start comes in between, when no worker is starting and no compiler is busy yet.
        self._worker.load(self._batch)
        yield
        sample.cold_ns = int(self._worker.ask("load", "cold")["ns"])
        yield
        self._worker.encode()
        for offer in self._trial.sound_offers:
            self._worker.prepare(offer)
        steps: list[Step] = []
        source = take_steps(self.run, self.records)
        while needs_priming(steps):
            steps.append(next(source))
            yield
        sample.operations = {name: Process([], steps[-1].elapsed_ns) for name in self.records}

    def side_work(self) -> Sequence[Turns]:
        assert self._trial.sizes
        packings, encoded = tuple(self._trial.sizes.compressing), self._worker.encoded
        self._packed = hashlib.sha256(encoded.read_bytes()).digest(), packings
        if self._packed in self._timers:
            return ()
        timer = self._timers[self._packed] = CompressionTimer(read_frames(encoded), packings)
        return timer.turns()

    def take_slice(self, operation: str, count: int) -> Process:
        before = self._worker.cpu_ns()
        reply = self._ask("time", operation, count)
        after = self._worker.cpu_ns()
        with blaming(OFFER_OF.get(operation)):
            self._worker.watch()
        taken = Process([(count, int(reply["ns"]))])
        # CPU time would include what the worker did while its clock was paused.
        if before is not None and after is not None and reply.get("paused") != "true":
            taken.cpu_ns = after - before
        return taken

    def follow_up(self, sample: Sample) -> Iterator[Sequence[Turns]]:
        sample.peak_memory_bytes = self._worker.peak_memory_bytes
        sample.compression = self._timers[self._packed].times()
        for name, process in sample.operations.items():
            count = self._whole_passes(process, SLICE_NS // 2)
            reply = self._ask("allocation", name, count)
            process.alloc_bytes = int(reply["bytes"]) / count if "bytes" in reply else None
        yield ()
        yield [self._single_calls(name, process) for name, process in sample.operations.items()]
        yield self._on_threads(sample)
        # Compiled code and long use can break what was right at first.
        if self._round == 0:
            self._worker.encode()
            self._trial.check_loaded(self._worker)

    def _single_calls(self, operation: str, process: Process) -> Turns:
        """This round's and this stratum's share of --calls."""
        settings, collect = self._settings, self._settings.collect_between
        # Counted from the first round, so that a rare stratum's share is not rounded away.
        per_round = (settings.calls or 0) * self._stratum.share / settings.rounds
        if not (share := round(per_round * (self._round + 1)) - round(per_round * self._round)):
            return []
        # The code around a single call has not run yet, and a JIT must see it first.
        self._ask("calls", operation, min(20_000, self._whole_passes(process, 5 * SLICE_NS)), 0)
        # A worker that has just woken up is slow, and those calls would be the top percentile.
        ns = time_per_operation(process.slices)
        lead = 0 if collect else int(min(_LEAD_IN_CALLS, _LEAD_IN_NS / ns))

        def take(count: int) -> None:
            reply = self._ask("calls", operation, lead + count, int(collect))
            process.calls = [*(process.calls or ()), *map(int, reply["ns"].split(",")[lead:])]
            process.clock_ns = float(reply["clock_ns"])
            process.collections += int(reply["collections"])

        turns = math.ceil(share / _CALLS_PER_TURN)
        turns = turns if collect else min(turns, settings.slices)
        return [partial(take, len(range(turn, share, turns))) for turn in range(turns)]

    def _on_threads(self, sample: Sample) -> list[Turns]:
        # Only these are verified while threads race.
        timed = {name: each for name, each in sample.operations.items() if name in PLAIN_PAIR}
        if not (timed and (threads := self._trial.threads)):
            return []
        with blaming("threads"):
            self._race(threads, sum(time_per_operation(p.slices) for p in timed.values()))
        run = partial(self.run, command="parallel")
        speeds = warm_up(run, dict.fromkeys(timed, self._pass), *self.warm_ns).per_operation

        def take(name: str) -> None:
            count = self._pass * max(1, round(_THREAD_SLICE_NS / speeds[name] / self._pass))
            taken = count * threads, run(name, count).ns
            timed[name].thread_slices = [*(timed[name].thread_slices or ()), taken]

        slices = self._settings.slices * SLICE_NS // _THREAD_SLICE_NS
        return [[partial(take, name)] * slices for name in timed]

    def _race(self, threads: int, round_trip_ns: float) -> None:
        """Check what the threads give back when they run at once."""
        worker, batch = self._worker, self._batch
        worker.ask("load", "threads", threads, self._trial.header.threads)
        affordable = min(
            BATCH_BYTES // (threads * max(batch.size, 1)),
            int(50 * SLICE_NS / (round_trip_ns * self._pass)),
        )
        passes = max(1, min(math.ceil(_RACED_ROUND_TRIPS / self._pass), affordable))
        worker.ask("decode", "race", passes * self._pass, worker.returned.name)
        self._trial.check_on_threads(batch, worker.returned, passes * threads, threads)

    def _whole_passes(self, process: Process, ns: int) -> int:
        return self._pass * max(1, round(ns / time_per_operation(process.slices) / self._pass))

    def fail(self, error: WorkerError) -> None:
        self._trial.fail(error, self._worker)
        self._worker.kill()

    def close(self) -> None:
        self._worker.close()
        self._trial.memory_bytes = max(self._trial.memory_bytes, self._worker.peak_memory_bytes)
