"""Carrying out a request of `run` or `check`: here, as a shard, or on a cluster."""

import importlib.util
import logging
import uuid
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from wiremark.errors import InputError
from wiremark.execution.resume import context_in, remaining_units
from wiremark.execution.toolchains import usable
from wiremark.execution.units import by_unit, share
from wiremark.experiments.codecs.benchmark import Job, measure_codecs, measure_side_by_side
from wiremark.experiments.codecs.forecast import building_seconds, measuring_seconds
from wiremark.languages.catalog import all_codecs
from wiremark.report.formatting import counted, rough_time
from wiremark.request.request import Request
from wiremark.results.layout import AGAINST_FOLDER
from wiremark.results.model import Results, Settings
from wiremark.timing.progress import Progress

if TYPE_CHECKING:
    from distributed import Client

_log = logging.getLogger(__name__)


@contextmanager
def performed(
    request: Request, output: Path | None, progress: Progress
) -> Iterator[tuple[Results, Path]]:
    """The results and their folder, in which no other run writes until the block ends."""
    jobs, settings = plan(request)
    with ExitStack() as stack:
        client = None if request.cluster is None else _connect(request.cluster, stack)
        context = stack.enter_context(context_in(output, request, settings, progress))
        codecs = {(job.dataset.name, job.codec.id): job.codec for job in jobs}
        units = remaining_units(context, [job.dataset for job in jobs], codecs)
        if units is not None:
            skipped = context.settings.out_of_reach
            jobs = [job for job in jobs if job.unit in units and job.codec.id not in skipped]
            with context.recording():
                if client:
                    from wiremark.execution.cluster import Dispatcher

                    Dispatcher(client, jobs, context).run()
                else:
                    announce(jobs, settings)
                    measure_codecs(jobs, context)
        yield context.all_results(), context.folder


@contextmanager
def performed_side_by_side(
    old: Request, new: Request, output: Path | None, progress: Progress
) -> Iterator[tuple[Results, Results, Path]]:
    """Both in one schedule, so that the machine's drift hits them alike. It has the new effort."""
    old = replace(old, effort=new.effort)
    (old_jobs, old_settings), (jobs, settings) = plan(old), plan(new)
    old_settings.schedule = settings.schedule = uuid.uuid4().hex
    with (
        context_in(output, new, settings, progress) as context,
        context_in(context.folder / AGAINST_FOLDER, old, old_settings, progress) as earlier,
    ):
        with context.recording(earlier):
            announce([*jobs, *old_jobs], settings)
            measure_side_by_side([(jobs, context), (old_jobs, earlier)])
        yield earlier.results, context.results, context.folder


def plan(request: Request) -> tuple[list[Job], Settings]:
    """Raises whatever is wrong with the request, before anything is written."""
    known = all_codecs(request.codec_paths)
    codecs = request.chosen_codecs(known)
    settings = request.settings(codecs, known)
    units = by_unit(
        Job(data, codec, settings.ops) for data in request.datasets() for codec in codecs
    )
    jobs = [job for own in units.values() for job in own]
    if settings.shard or request.cluster is not None:
        # Every machine must arrive at the same units, whatever toolchains it has.
        settings.planned = list(units)
    if settings.shard:
        jobs = share(jobs, settings)
        _log.info("shard %d/%d has %d of %d units", *settings.shard, len(by_unit(jobs)), len(units))
    if request.cluster is None and jobs:
        may_install = (
            bool(settings.shard or request.languages or request.codecs) or not request.timed
        )
        chosen = list({job.codec.id: job.codec for job in jobs}.values())
        sound = {codec.language for codec in usable(chosen, may_install=may_install)}
        settings.skipped = list({c.language: c for c in chosen if c.language not in sound})
        jobs = [job for job in jobs if job.codec.language in sound]
    return jobs, settings


def announce(jobs: Sequence[Job], settings: Settings) -> None:
    if not (settings.rounds and jobs):
        return
    codecs = {job.codec.id: job.codec for job in jobs}.values()
    counts = Counter(codec.language for codec in codecs if not codec.is_floor)
    _log.info(
        "will measure %s (%s) on %s: about %s, after about %s of builds if the schema is new, "
        "plus downloads the first time",
        counted(counts.total(), "codec"),
        ", ".join(f"{name} {counts[name]}" for name in dict.fromkeys(c.language for c in codecs)),
        ", ".join(dict.fromkeys(job.dataset.name for job in jobs)),
        rough_time(measuring_seconds(jobs, settings)),
        rough_time(building_seconds(jobs)),
    )


def _connect(address: str, stack: ExitStack) -> "Client":
    if not importlib.util.find_spec("distributed"):
        raise InputError("--cluster needs Dask: in wiremark's clone, pip install '.[cluster]'")
    from wiremark.execution.cluster import connected

    return stack.enter_context(connected(address))
