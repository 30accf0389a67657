"""Checking and timing serializations inside Dubbo."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from msgspec import structs

from wiremark.data.dataset import Dataset
from wiremark.experiments.benchmark import Benchmark, refuse_to_resume, workloads_of
from wiremark.experiments.context import Context
from wiremark.experiments.rpc.dubbo.build import build_services, jar_version
from wiremark.experiments.rpc.dubbo.cells import cell_of, rank_unit, samples_in
from wiremark.experiments.rpc.dubbo.pair import Deployment
from wiremark.experiments.rpc.dubbo.releases import SERIALIZATIONS, Release
from wiremark.experiments.rpc.dubbo.services import EMPTY, endpoint_class
from wiremark.experiments.rpc.dubbo.target import CALL_SLICE_NS, DubboTarget
from wiremark.experiments.rpc.dubbo.trial import DubboTrial, verify
from wiremark.results.model import Settings
from wiremark.system.parallel import in_parallel
from wiremark.timing import machine
from wiremark.timing.target import Samples, Target

PRIMING_SECONDS = 120
# Each holds two JVMs with their whole heaps.
_MOST_PAIRS_CHECKING = 3
# Guesses for the time left, on two cores.
_PAIR_SECONDS, _CONNECTION_SECONDS = 20, 8


@dataclass(frozen=True)
class DubboJob:
    """Every one of these serializations on every dataset."""

    release: Release
    serializations: Sequence[str]
    datasets: Sequence[Dataset]
    priming_seconds: float = PRIMING_SECONDS
    # By a dataset's name: Java source that goes above each of its classes.
    annotations: Mapping[str, str] = field(default_factory=dict)

    def start_seconds(self, settings: Settings) -> float:
        """Of one connection. Each serialization has one, and the noise check another."""
        sharing = 1 if settings.isolate else len(self.serializations) + 1
        return _PAIR_SECONDS / sharing + _CONNECTION_SECONDS

    def measuring_seconds(self, settings: Settings) -> float:
        timed = len(self.datasets) * (2 if (settings.threads or 1) > 1 else 1) + 1
        each = self.start_seconds(settings) + timed * settings.slices * CALL_SLICE_NS / 1e9
        return settings.rounds * (len(self.serializations) + 1) * each


def dubbo_settings(settings: Settings) -> Settings:
    return structs.replace(settings, ops=[], slice_ns=CALL_SLICE_NS if settings.rounds else 0)


def measure_calls(job: DubboJob, context: Context) -> None:
    with workloads_of(job.datasets, context) as workloads:
        build = build_services(job.release, job.datasets, job.annotations)
        served = {endpoint_class(number): each for number, each in enumerate(workloads.values())}
        deployment = Deployment(
            build,
            [EMPTY, *served],
            scratch=workloads[job.datasets[0].name].folder.parent,
            data_bytes=sum(max(batch.size for batch in each.batches) for each in served.values()),
            timeout_seconds=context.request.timeout,
        )
        trials = [
            DubboTrial(job.release, name, workload, endpoint, context)
            for endpoint, workload in served.items()
            for name in job.serializations
        ]
        _DubboBenchmark(trials, job, deployment, context).run()


class _DubboBenchmark(Benchmark[DubboTrial]):
    def __init__(
        self, trials: list[DubboTrial], job: DubboJob, deployment: Deployment, context: Context
    ) -> None:
        super().__init__(trials, context)
        self._deployment = deployment
        self._targets = {
            name: DubboTarget(
                [trial for trial in trials if trial.serialization == name],
                deployment,
                job.priming_seconds,
                job.start_seconds(context.settings),
            )
            for name in job.serializations
        }
        # A second connection for one serialization, as a check of the noise.
        self._twin: DubboTarget | None = None

    def verify(self, done: Callable[[DubboTrial], None]) -> None:
        def all_done(target: DubboTarget, _: None) -> None:
            for trial in target.trials:
                done(trial)

        pairs = min(machine.usable_cores(), _MOST_PAIRS_CHECKING)
        targets = self._targets.values()
        in_parallel(lambda each: verify(self._deployment, each.trials), targets, all_done, pairs)

    def contests(self, samples: Samples) -> Mapping[str, Sequence[Target]]:
        cells = {(cell.dataset, cell.codec): cell for cell in self.context.results.rpc}
        targets = [target for target in self._targets.values() if target.strata]
        for target in targets:
            own = {each.endpoint: cells[each.key] for each in target.trials if each.key in cells}
            calls = {endpoint: cell.call for endpoint, cell in own.items()}
            empty = next((cell.empty for cell in own.values() if cell.empty), None)
            samples[target] = samples_in({EMPTY: empty} | calls)
            for trial in target.trials if samples[target] else ():
                if trial.is_sound and not calls.get(trial.endpoint):
                    refuse_to_resume(f"{trial.key[0]} was not in the rounds that are finished")
            if twin := samples_in({endpoint: cell.twin for endpoint, cell in own.items()}):
                self._twin = replace(target)
                samples[self._twin] = twin
        if targets and not any(samples.values()):
            self._twin = replace(max(targets, key=lambda target: len(target.strata)))
        return {"calls": [*targets, *filter(None, [self._twin])]}

    def publish(self, trials: Sequence[DubboTrial], samples: Samples) -> None:
        cells, twin = [], self._twin
        for trial in trials:
            # Before Dubbo 3, Hessian is inside Dubbo's own jar.
            found = jar_version(
                self._deployment.build, SERIALIZATIONS[trial.serialization].artifact
            )
            own = samples.get(self._targets[trial.serialization], ())
            again = samples.get(twin, ()) if twin and trial in twin.trials else ()
            cells.append(cell_of(trial, found or trial.release.version, own, again))
        for name, workload in {trial.key[0]: trial.workload for trial in trials}.items():
            rank_unit([cell for cell in cells if cell.dataset == name], len(workload.timed.indices))
        self.context.results.rpc = self.with_cells(self.context.results.rpc, cells)
