"""Reasons not to trust a run's figures, each with what to do about it."""

from collections.abc import Callable, Iterator

from wiremark.analysis.cells import CALL, AnyCell, is_floor, operations_of, ran
from wiremark.analysis.names import some, some_units
from wiremark.analysis.origins import measuring_runs, origins
from wiremark.analysis.stats.intervals import half_width
from wiremark.report.formatting import counted, listed
from wiremark.report.runs import run_title, shard_text, twins, with_run
from wiremark.results.model import Cell, Operation, Results, Run
from wiremark.results.runs import all_cells, missing_shards, missing_units, settings_of

_BUSY_SHARE_OF_CORES = 0.15
_WIDE_INTERVAL = 0.15
# What the same noise gives in the three rounds of `choose`, whose plans have their own intervals.
_WIDE_INTERVAL_OF_A_CHOICE = 0.35
_MORE_EFFORT = {"quick": "use --effort normal", "normal": "use --effort thorough"}


def run_warnings(results: Results) -> Iterator[str]:
    if not results.complete:
        yield from _why_incomplete(results)
    if skipped := results.settings.out_of_reach:
        whose = "their registries" if skipped[1:] else "its registry"
        yield f"skipped {', '.join(skipped)}, as {whose} could not be reached"
    yield from _mixed_releases(results)
    cells = all_cells(results)
    if not (operations := dict.fromkeys(name for cell in cells for name in operations_of(cell))):
        return
    more = _MORE_EFFORT.get(results.settings.effort or "", "try a quieter machine")
    yield from _busy(results)
    limit = _WIDE_INTERVAL_OF_A_CHOICE if results.settings.choice else _WIDE_INTERVAL
    if wide := _codecs_where(cells, lambda op: bool(op.ci and half_width(op.ns, op.ci) > limit)):
        yield f"the confidence interval is wider than ±{limit:.0%} for {wide}; {more}"
    # A study's claims and a choice's plans say themselves which gaps may be noise.
    for name in () if results.study or results.settings.choice else operations:
        if unresolved := some(_unresolved(results, name)):
            yield (
                f"in {name} time, the gap to the fastest codec may be noise for {unresolved}; "
                f"{more}"
            )
    if unsteady := _codecs_where(cells, lambda op: op.steady is False):
        hint = " (--warm-up gives the JIT compilers more time)" if results.rpc else ""
        yield (
            f"the speed of {unsteady} never became steady, so a long-running service may see a "
            f"different speed; check that the machine is idle and run again{hint}"
        )
    if noisy := some(
        with_run(codec, origin)
        for origin, codec, ops in twins(results)
        if any(op.standing == "slower" for op in ops.values())
    ):
        yield f"two runs of {noisy} differed significantly, so do not trust small gaps; {more}"
    for dataset in results.datasets:
        if dataset.total_records == 1 and dataset.files:
            yield (
                f"{dataset.name} has only one record, and CPU caches make a repeated record look "
                "too fast; give a sample of many records, or use --select on an array inside it"
            )


def _codecs_where(cells: list[AnyCell], is_doubtful: Callable[[Operation], bool]) -> str:
    """Each with the operations in doubt. A Dubbo call is the only operation of its cell."""
    found: dict[str, dict[str, None]] = {}
    for cell in cells:
        for name, op in operations_of(cell).items():
            if is_doubtful(op):
                found.setdefault(cell.codec, {})[name] = None
    return some(
        codec if CALL in names else f"{codec} ({listed([*names])})"
        for codec, names in found.items()
    )


def _unresolved(results: Results, operation: str) -> Iterator[str]:
    for cell in all_cells(results):
        if (op := operations_of(cell).get(operation)) and op.standing == "unresolved":
            yield f"{cell.codec} on {cell.dataset}" if results.datasets[1:] else cell.codec


def _busy(results: Results) -> Iterator[str]:
    """One warning for all the busy machines, with the figure of the busiest."""

    def cores(run: Run) -> int:
        return len(settings_of(results, run).pin or ()) or run.machine.cores

    def share(run: Run) -> float:
        return (run.machine.other_load or 0) / max(cores(run), 1)

    if not (busy := [e for e in measuring_runs(results) if share(e[1]) > _BUSY_SHARE_OF_CORES]):
        return
    (origin, run), *others = sorted(busy, key=lambda each: -share(each[1]))
    slowed = some(f"run {other.number}" for other, _ in others if other)
    also = f", and other work also slowed {slowed}" if slowed else ""
    yield (
        f"the machine{f' of run {origin.number}' if origin else ''} was busy: other work took "
        f"{run.machine.other_load:.1f} of its {counted(cores(run), 'core')}{also}; "
        "stop that work and run again"
    )


def _why_incomplete(results: Results) -> Iterator[str]:
    missing = missing_units(results) if results.runs else []
    if missing:
        units = some_units(missing)
        shards = ", ".join(map(shard_text, missing_shards(results)))
        remedy = f"merge them with shard {shards}" if shards else "measure that and merge it in"
        if not any(settings_of(results, run).shard for run in results.runs):
            remedy = "repeat the run with --resume"
        yield f"these results lack {units}; {remedy}"
    resumable = results.settings.command in ("run", "check", "rpc")
    finish = "repeat it with --resume" if resumable else "run it again"
    stopped = [run_title(origin).lower() for origin in origins(results) if not origin.run.complete]
    if not stopped and not (missing and all(run.complete for run in results.runs)):
        stopped = ["the run"]
    for run in stopped:
        yield f"{run} was interrupted, so the results have only what it finished; {finish}"


def _mixed_releases(results: Results) -> Iterator[str]:
    releases: dict[str, set[tuple[str | None, ...]]] = {}
    for cell in all_cells(results):
        if results.runs and ran(cell) and not is_floor(cell):
            code = (
                (cell.toolchain, cell.source) if isinstance(cell, Cell) else (cell.dubbo_version,)
            )
            releases.setdefault(cell.codec, set()).add((cell.version, *code))
    if mixed := some(codec for codec, found in releases.items() if len(found) > 1):
        yield (
            f"the runs had different releases, files or toolchains of {mixed}, which may explain "
            "a difference between datasets; use the same ones on every machine"
        )
