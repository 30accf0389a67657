"""A whole run: verify everything, then time what ran, saving after each step."""

import random
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import zip_longest
from pathlib import Path

from wiremark.languages.codec import Codec
from wiremark.measure import machine
from wiremark.measure.options import SLICE_NS, Options, Timing
from wiremark.measure.progress import Progress
from wiremark.measure.rounds import Entry, Round
from wiremark.measure.subject import Subject
from wiremark.measure.summary import compare_with_itself, summarise
from wiremark.measure.verify import verify
from wiremark.measure.workload import Workload, prepare
from wiremark.results.files import write_results
from wiremark.results.model import DataNote, DatasetInfo, Results, Settings
from wiremark.schema.dataset import Dataset
from wiremark.schema.jsonschema_writer import to_jsonschema
from wiremark.system import children

# Each may hold a compiler or a worker with its whole heap.
_MOST_PARALLEL_BUILDS = 4


@dataclass(frozen=True)
class Job:
    dataset: Dataset
    codec: Codec
    # Those to time, if not all of the run's.
    operations: tuple[str, ...] | None = None

    def within(self, options: Options) -> Options:
        if self.operations is None or options.timing is None:
            return options
        return replace(options, timing=replace(options.timing, operations=self.operations))


def benchmark(
    datasets: Sequence[Dataset], codecs: Sequence[Codec], options: Options, progress: Progress
) -> Results:
    jobs = [Job(dataset, codec) for dataset in datasets for codec in codecs]
    return benchmark_jobs(jobs, options, progress)


def benchmark_jobs(jobs: Sequence[Job], options: Options, progress: Progress) -> Results:
    """After Ctrl-C this returns what was finished, with `complete` false."""
    codecs, datasets = [job.codec for job in jobs], {job.dataset.name: job.dataset for job in jobs}
    results = new_results(_settings(options, codecs))
    with tempfile.TemporaryDirectory(prefix="wiremark-") as scratch, suppress(KeyboardInterrupt):
        peeks = "peek" in options.offers and any("peek" in each.header.offers for each in codecs)
        workloads = {
            name: prepare(dataset, Path(scratch, str(number)), options.seed, peeks=peeks)
            for number, (name, dataset) in enumerate(datasets.items())
        }
        results.datasets = [describe_dataset(each, options) for each in workloads.values()]
        subjects = [Subject(j.codec, workloads[j.dataset.name], j.within(options)) for j in jobs]
        _verify_all(subjects, results, progress)
        write_results(results, options.folder)
        if options.timing:
            _time_all(subjects, results, options, options.timing, progress)
        results.complete = True
    write_results(results, options.folder)
    return results


def new_results(settings: Settings) -> Results:
    return Results(
        wiremark=version("wiremark"),
        started=datetime.now(UTC).isoformat(timespec="seconds"),
        machine=machine.describe_machine(),
        settings=settings,
    )


def parallel_builds() -> int:
    """One more than the cores, as a build may be waiting for a download."""
    return min(machine.usable_cores() + 1, _MOST_PARALLEL_BUILDS)


def _verify_all(subjects: list[Subject], results: Results, progress: Progress) -> None:
    progress.begin("building and checking", len(subjects))
    finished: set[Subject] = set()
    with ThreadPoolExecutor(parallel_builds()) as pool:
        try:
            for batch in _build_order(subjects):
                jobs = {pool.submit(verify, subject): subject for subject in batch}
                for job in as_completed(jobs):
                    job.result()
                    cell = jobs[job].cell
                    finished.add(jobs[job])
                    progress.advance(1)
                    progress.milestone(f"{cell.codec} on {cell.dataset}: {cell.verdict}")
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            children.end_all()
            raise
        finally:
            results.cells = [subject.cell for subject in subjects if subject in finished]


def _build_order(subjects: list[Subject]) -> tuple[list[Subject], list[Subject]]:
    """One build a language comes first, to fill the compiler's cache once. Then the languages
    take turns, so that one's downloads overlap another's compiling."""
    by_language: dict[str, list[Subject]] = defaultdict(list)
    for subject in subjects:
        by_language[subject.codec.language].append(subject)
    first, *later = zip_longest(*by_language.values())
    return list(first), [subject for turn in later for subject in turn if subject]


def _time_all(
    subjects: list[Subject], results: Results, options: Options, timing: Timing, progress: Progress
) -> None:
    entries = [Entry(subject) for subject in subjects if subject.cell.ran and subject.operations]
    if not entries:
        return
    twin = _twin_of_one(entries, timing)
    if timing.pin and machine.pin(timing.pin):
        results.settings.pin = list(timing.pin)
    results.settings.priority = timing.priority and machine.raise_priority()
    rounds, shuffler, meter = timing.effort.rounds, random.Random(options.seed), machine.LoadMeter()
    seconds = sum(entry.seconds(timing) for entry in [*entries, twin])
    progress.begin("measuring", rounds * seconds, timed=True)
    for number in range(rounds):
        for dataset in results.datasets:
            own = [each for each in [*entries, twin] if each.subject.cell.dataset == dataset.name]
            samples = Round(number, timing, shuffler, progress).run(own)
            with children.interrupts_deferred():
                for entry, sample in samples.items():
                    entry.samples.append(sample)
                summarise([entry for entry in own if entry is not twin], timing)
                if twin in own:
                    results.self_comparison = compare_with_itself(twin, timing)
                results.machine.other_load = meter.other_cores()
                write_results(results, options.folder)
        progress.milestone(f"round {number + 1} of {rounds}")


def _twin_of_one(entries: list[Entry], timing: Timing) -> Entry:
    """A second entry for a real library, the one that costs least to run."""
    chosen = min(entries, key=lambda each: (not each.subject.cell.contends, each.seconds(timing)))
    return Entry(chosen.subject)


def _settings(options: Options, codecs: Sequence[Codec]) -> Settings:
    settings = Settings("check", options.seed, options.redact, options.select)
    settings.schema, settings.type = options.schema_name, options.type_name
    folders = {codec.path.resolve().parent.name for codec in codecs if codec.supplied}
    settings.codec_paths = sorted(folders)
    if timing := options.timing:
        settings.command, settings.effort = "run", timing.effort.name
        settings.ops, settings.slice_ns = list(timing.operations), SLICE_NS
        settings.rounds, settings.slices = timing.effort.rounds, timing.effort.slices
        settings.threads, settings.calls = timing.threads, timing.calls
        settings.collect_between = timing.collect_between
    return settings


def describe_dataset(workload: Workload, options: Options) -> DatasetInfo:
    dataset = workload.dataset
    return DatasetInfo(
        name=dataset.name,
        files=list(dataset.files),
        total_records=dataset.total_records,
        records=len(dataset.records),
        timed_records=len(workload.timed.indices),
        synthetic=dataset.synthetic,
        sample_size=dataset.sample_size,
        notes=[DataNote(note.path, note.text) for note in dataset.notes],
        schema=to_jsonschema(dataset.schema),
        # It would let someone test a guess at the values.
        digest=None if options.redact else workload.digest(),
    )
