"""Changes in time: corrected for the machine's drift, and then told from noise."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from wiremark.analysis.gate.conditions import busy_share, machine_obstacles, settings_obstacles
from wiremark.analysis.gate.exact_changes import exceeds, exemption
from wiremark.analysis.gate.model import Change, Drift, Status
from wiremark.analysis.gate.subjects import Match
from wiremark.analysis.gate.thresholds import Thresholds
from wiremark.analysis.stats.intervals import time_per_operation
from wiremark.analysis.stats.ranking import TIE_GAP, comparable_time
from wiremark.analysis.stats.shifts import Shift, lasting_gap, paired_shifts, real_shifts, shifts
from wiremark.results.model import Process, RpcCell

# Beyond this factor, either way, it is another machine in all but name.
_MOST_DRIFT = 2.0
# Standard errors between two runs. No codec follows the reference exactly, so a share of the drift
# stays in doubt; with no reference, all of a drift that nobody measured does.
_DOUBTED_SHARE = 0.25
_UNKNOWN_DRIFT = 0.15
# Other work on the spare cores slows a concurrent collector, and not the reference's one thread.
# This much is in doubt between an idle machine and a full one.
_LOAD_COST = 0.2
# With no gate, a gap of this size is still worth resolving.
_NOTABLE = 0.10


@dataclass(frozen=True, eq=False)
class _Series:
    match: Match
    operation: str

    @property
    def old(self) -> list[Process]:
        return self.match.old.ops[self.operation].processes

    @property
    def new(self) -> list[Process]:
        return self.match.new.ops[self.operation].processes


def time_changes(
    matches: Sequence[Match], thresholds: Thresholds | None
) -> tuple[list[Change], list[Drift]]:
    found: dict[_Series, Shift] = {}
    excuses: dict[_Series, str | None] = {}
    drifts = []
    for unit in _by_unit(matches):
        drifts.append(drift := _drift(unit))
        found |= zip(unit, _shifts(unit, drift), strict=True)
        for series in unit:
            excuses[series] = exemption(series.match, series.operation) or (
                "; ".join(drift.obstacles) or None
            )
    real = real_shifts({series: shift for series, shift in found.items() if not excuses[series]})
    changes = [
        _change(series, shift, excuses[series], thresholds, real=series in real)
        for series, shift in found.items()
    ]
    return changes, drifts


def _by_unit(matches: Sequence[Match]) -> Iterator[list[_Series]]:
    """Series that shared their rounds, in the old run and in the new."""
    by_unit: dict[object, list[_Series]] = defaultdict(list)
    for match in matches:
        for series in (_Series(match, name) for name in match.new.ops if name in match.old.ops):
            if all(side and all(map(_was_timed, side)) for side in (series.old, series.new)):
                rounds = len(series.old), len(series.new)
                by_unit[match.new.dataset, match.new.language, rounds].append(series)
    yield from by_unit.values()


def _was_timed(process: Process) -> bool:
    return sum(count for count, _ in process.slices) > 0


def _drift(unit: list[_Series]) -> Drift:
    before, after = unit[0].match.old, unit[0].match.new
    obstacles = [
        *machine_obstacles(before.machine, after.machine),
        *settings_obstacles(
            before.settings, after.settings, calls=isinstance(after.outcome, RpcCell)
        ),
    ]
    schedule = after.settings.schedule
    if schedule and schedule == before.settings.schedule and len(unit[0].old) == len(unit[0].new):
        return Drift(after.dataset or "", after.language, 1, obstacles, interleaved=True)
    earlier, later = _references(unit)
    ratio = None
    if before.machine.reference == after.machine.reference and min(earlier + later) > 0:
        ratio = geometric_mean(later) / geometric_mean(earlier)
        if not 1 / _MOST_DRIFT <= ratio <= _MOST_DRIFT:
            way = "slower" if ratio > 1 else "faster"
            obstacles.append(f"the machine ran over {_MOST_DRIFT:g} times {way}")
    return Drift(after.dataset or "", after.language, ratio, obstacles)


def _shifts(unit: list[_Series], drift: Drift) -> list[Shift]:
    time = _in_references if drift.ratio and not drift.interleaved else comparable_time

    def among(group: list[_Series]) -> dict[_Series, Shift]:
        if not group:
            return {}
        old = [list(map(time, series.old)) for series in group]
        new = [list(map(time, series.new)) for series in group]
        if drift.interleaved:
            return dict(zip(group, paired_shifts(old, new), strict=True))
        return dict(zip(group, shifts(old, new, *_doubts(unit, drift)), strict=True))

    # A floor does little but allocate, so it is the noisiest, and must not blunt the gate.
    found = among(unit) | among([series for series in unit if not series.match.new.floor])
    return [found[series] for series in unit]


def _doubts(unit: list[_Series], drift: Drift) -> tuple[float, float]:
    """The `allowance` and the `lean` of two runs that were made apart."""
    match = unit[0].match
    return (
        _DOUBTED_SHARE * lasting_gap(*_references(unit)) if drift.ratio else _UNKNOWN_DRIFT,
        _LOAD_COST * (busy_share(match.new.machine) - busy_share(match.old.machine)),
    )


def _references(unit: list[_Series]) -> tuple[list[float], list[float]]:
    """The reference's time in each round of each run, or 0 where a group lacks it."""

    def by_round(rows: list[list[Process]]) -> list[float]:
        rounds = ([each.reference_ns or 0 for each in own] for own in zip(*rows, strict=True))
        return [geometric_mean(times) if min(times) > 0 else 0 for times in rounds]

    return by_round([each.old for each in unit]), by_round([each.new for each in unit])


def _in_references(process: Process) -> float:
    # The reference ran in the process's own group, so `drift` would take the same thing out twice.
    assert process.reference_ns
    return time_per_operation(process.slices) / process.reference_ns


def _change(
    series: _Series, shift: Shift, excuse: str | None, thresholds: Thresholds | None, *, real: bool
) -> Change:
    subject = series.match.new
    threshold = thresholds.for_time(subject.codec) if thresholds and not excuse else None
    old, new = (
        geometric_mean(time_per_operation(process.slices) for process in side)
        for side in (series.old, series.new)
    )
    return Change(
        kind="time",
        dataset=subject.dataset,
        codec=subject.codec,
        what=series.operation,
        old=old,
        new=new,
        ratio=shift.ratio,
        ci=shift.ci,
        status="not-judged" if excuse else _status(shift.ratio, threshold, real=real),
        reason=excuse,
        threshold=threshold,
        fails=real and threshold is not None and exceeds(shift.ratio, threshold),
    )


def _status(ratio: float, threshold: float | None, *, real: bool) -> Status:
    gap, notable = 1 + abs(ratio - 1), _NOTABLE if threshold is None else threshold
    if real and exceeds(gap, min(TIE_GAP, notable)):
        return "worse" if ratio > 1 else "better"
    return "unresolved" if exceeds(gap, notable) else "same"
