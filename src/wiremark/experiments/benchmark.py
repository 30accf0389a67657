"""The course of any benchmark: check every library, then time those that ran, saving as it goes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Generic, NoReturn, TypeVar

from wiremark.data.dataset import Dataset
from wiremark.data.jsonschema_writer import to_jsonschema
from wiremark.errors import InputError
from wiremark.experiments.context import Context
from wiremark.results.model import Cell, DataNote, DatasetInfo, RpcCell, Settings, StratumInfo
from wiremark.results.runs import all_cells
from wiremark.system.children import interrupts_deferred
from wiremark.system.scratch import scratch_folder
from wiremark.timing import machine
from wiremark.timing.scheduler import Scheduler
from wiremark.timing.target import Samples, Target
from wiremark.verify.redaction import Redaction
from wiremark.verify.trial import Trial
from wiremark.workers.strata import is_weighted
from wiremark.workers.workload import Workload, prepare

T = TypeVar("T", bound=Trial)
C = TypeVar("C", bound=Cell | RpcCell)


def refuse_to_resume(difference: str) -> NoReturn:
    raise InputError(
        f"cannot resume: {difference}. Repeat the first command with --resume added, "
        "or leave --resume out to start again"
    )


class Benchmark(ABC, Generic[T]):
    """Cells of its trials that the results already hold are an interrupted run's, and go on."""

    def __init__(self, trials: Sequence[T], context: Context) -> None:
        self.trials, self.context = trials, context

    @abstractmethod
    def verify(self, done: Callable[[T], None]) -> None: ...

    @abstractmethod
    def contests(self, samples: Samples) -> Mapping[str, Sequence[Target]]:
        """By a name, the targets that share their slices. Adds the results' samples of them."""

    @abstractmethod
    def publish(self, trials: Sequence[T], samples: Samples) -> None:
        """Put the cells of these trials into the results."""

    def run(self) -> None:
        self.check()
        take_rounds([self])

    def check(self) -> None:
        earlier = {(cell.dataset, cell.codec): cell for cell in all_cells(self.context.results)}
        self._verify(publish=not any(trial.key in earlier for trial in self.trials))
        if self.context.settings.rounds:
            self._carry_over(earlier)

    def get_ready(self, samples: Samples) -> Mapping[str, Sequence[Target]]:
        contests = self.contests(samples) if self.context.settings.rounds else {}
        if any(contests.values()):
            self._pin_and_prioritize(begun=any(samples.values()))
        self.save(samples)
        return contests

    def with_cells(self, earlier: Iterable[C], own: list[C]) -> list[C]:
        keys = {trial.key for trial in self.trials}
        return [*(cell for cell in earlier if (cell.dataset, cell.codec) not in keys), *own]

    def _verify(self, *, publish: bool) -> None:
        finished: set[T] = set()

        def done(trial: T) -> None:
            self.context.progress.advance(1)
            if not trial.is_out_of_reach:
                finished.add(trial)
                dataset, name = trial.key
                self.context.progress.milestone(f"{name} on {dataset}: {trial.outcome().verdict}")

        self.context.progress.begin("building and checking", len(self.trials))
        try:
            self.verify(done)
        finally:
            self._leave_out_of_reach()
            if publish:
                self.publish([trial for trial in self.trials if trial in finished], {})

    def _leave_out_of_reach(self) -> None:
        settings = self.context.results.settings
        skipped = {trial.name for trial in self.trials if trial.is_out_of_reach}
        settings.out_of_reach = sorted({*settings.out_of_reach, *skipped})
        self.trials = [trial for trial in self.trials if not trial.is_out_of_reach]

    def _carry_over(self, earlier: dict[tuple[str, str], Cell | RpcCell]) -> None:
        begun = {cell.unit for cell in earlier.values() if cell.is_timed}
        for trial in self.trials:
            dataset, name = trial.key
            if (dataset, name.partition("/")[0]) not in begun:
                continue
            if not (cell := earlier.get(trial.key)):
                refuse_to_resume(f"{name} was not in the rounds that are finished on {dataset}")
            if cell.verdict not in ("failed", "unsupported") and not trial.is_sound:
                now = trial.outcome()
                refuse_to_resume(f"{name} ran before, and is now {now.verdict} ({now.reason})")
            trial.carry_over(cell)

    def _pin_and_prioritize(self, *, begun: bool) -> None:
        asked, recorded = self.context.settings, self.context.results.settings
        pin = asked.pin if asked.pin and machine.pin(asked.pin) else None
        priority = asked.priority and machine.raise_priority()
        if begun and (pin, priority) != (recorded.pin, recorded.priority):
            refuse_to_resume("--pin or --priority is not as it was in the finished rounds")
        recorded.pin, recorded.priority = pin, priority

    def save(self, samples: Samples) -> None:
        with interrupts_deferred():
            self.publish(self.trials, samples)
            self.context.save()


def take_rounds(
    benchmarks: Sequence[Benchmark[Any]], settings: Settings | None = None, phase: str = "measuring"
) -> Samples:
    """In one schedule, by default the first one's. Contests of one name are joined."""
    context = benchmarks[0].context
    samples: Samples = {}
    contests: dict[str, list[Target]] = {}
    for benchmark in benchmarks:
        for name, targets in benchmark.get_ready(samples).items():
            contests.setdefault(name, []).extend(targets)
    if not any(contests.values()):
        return samples
    memory = context.request.memory
    scheduler = Scheduler(settings or context.settings, context.progress, memory and memory * 10**6)
    meter, load_before = machine.LoadMeter(), context.results.machine.other_load or 0
    for _ in scheduler.rounds(list(contests.values()), samples, phase):
        load = max(load_before, meter.other_cores())
        for benchmark in benchmarks:
            benchmark.context.results.machine.other_load = load
            benchmark.save(samples)
    return samples


@contextmanager
def workloads_of(
    datasets: Iterable[Dataset], context: Context, *, peeks: bool = False
) -> Iterator[dict[str, Workload]]:
    """By name. The results get a description of each."""
    settings, results = context.settings, context.results
    with scratch_folder() as scratch:
        distinct = {dataset.name: dataset for dataset in datasets}
        workloads = {
            name: prepare(dataset, scratch / str(number), settings.seed, peeks=peeks)
            for number, (name, dataset) in enumerate(distinct.items())
        }
        described = {name: describe(workload, settings) for name, workload in workloads.items()}
        results.datasets = list(
            ({each.name: each for each in results.datasets} | described).values()
        )
        yield workloads


def describe(workload: Workload, settings: Settings) -> DatasetInfo:
    dataset, strata = workload.dataset, list(workload.strata)
    redaction = Redaction(dataset, active=settings.redacted)
    described = [StratumInfo(len(each.timed), each.share, each.weight) for each in strata]
    return DatasetInfo(
        name=dataset.name,
        files=list(dataset.files),
        total_records=dataset.total_records,
        records=len(dataset.records),
        timed_records=sum(len(stratum.timed) for stratum in strata),
        synthetic=dataset.synthetic,
        sample_size=dataset.sample_size,
        notes=[DataNote(note.path, note.text) for note in redaction.notes()],
        schema=to_jsonschema(redaction.schema()),
        # It would let someone test a guess at the values.
        digest=None if settings.redacted else workload.digest(),
        strata=described if is_weighted(strata) else [],
        wire_format=dataset.wire_format,
    )
