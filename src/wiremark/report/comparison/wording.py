"""A comparison in words, for every medium."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from wiremark.analysis.gate.model import Change, Comparison, label
from wiremark.analysis.names import some
from wiremark.report.formatting import BLANK, counted, duration, size_text

_LEGEND = (
    "The old and new times are as measured. The change is corrected for the machine's drift, if "
    "that is known. Each confidence interval is for its own row, while slower and faster are "
    "corrected for the number of rows."
)
_WAY_OUT = "To accept what is not judged, add --allow-unjudged."
_LISTED = 12
_RESULTS = {
    "time": {"worse": "slower", "better": "faster", "same": "no change found"},
    "size": {"worse": "larger", "better": "smaller"},
}
_ORDER = ("worse", "unresolved", "better", "not-judged", "same")


def headline(found: Comparison) -> str:
    if found.failed:
        failures = sum(change.fails for change in found.changes)
        parts = [counted(failures, "regression")] if failures else []
        parts += [fault for fault in found.faults if fault not in _failing_reasons(found)]
    else:
        parts = [", ".join(_tally(found)) or "no change found"]
        if not found.drifts:
            parts.append("no times to compare")
        if found.only_old:
            parts.append(f"{len(found.only_old):,} missing from the new run")
    blocked = [bool(drift.obstacles) for drift in found.drifts]
    if found.thresholds and any(each.kind != "unlike-runs" for each in found.unjudged):
        parts.append("not everything could be judged")
    elif any(blocked):
        parts.append("times are not judged" if all(blocked) else "some times are not judged")
    outcome = "Gate failed" if found.failed else "Gate passed" if found.thresholds else "Compared"
    return f"{outcome}: {'; '.join(parts)}."


def _failing_reasons(found: Comparison) -> list[str]:
    return [each.reason for each in found.unjudged if each.reason in found.faults]


def why_unjudged(found: Comparison) -> list[str]:
    """The lines under the headline. Reasons that do not fail the gate are warnings instead."""
    reasons = [f"Reason: {reason}." for reason in _failing_reasons(found)]
    return [*reasons, _WAY_OUT] if reasons else []


def obstacles(found: Comparison) -> str:
    """Why times are not judged, unless `why_unjudged` says it."""
    causes = "; ".join(dict.fromkeys(each for drift in found.drifts for each in drift.obstacles))
    is_new = causes and not why_unjudged(found)
    return f"The runs are too different to judge times: {causes}." if is_new else ""


def _tally(found: Comparison) -> Iterator[str]:
    moved = Counter(
        # "2 times slower" would read as a ratio.
        ("operation" if change.kind == "time" else change.kind, _result(change))
        for change in by_weight(found.changes)
        if change.status not in ("same", "not-judged")
    )
    return (f"{counted(count, kind)} {result}" for (kind, result), count in moved.items())


def by_weight(changes: Iterable[Change]) -> list[Change]:
    """Failures first, and the largest first among those alike."""

    def weight(change: Change) -> tuple[bool, int, float]:
        size = abs(math.log(change.ratio)) if change.ratio else math.inf
        return not change.fails, _ORDER.index(change.status), -size

    return sorted(changes, key=weight)


def is_news(change: Change) -> bool:
    if change.status == "not-judged":
        return change.kind in ("verdict", "claim") and change.old != change.new
    return change.status != "same"


def is_shown(change: Change) -> bool:
    """A size or a verdict that stayed as it was is only counted."""
    return change.kind == "time" or change.old != change.new


def row(change: Change) -> list[str]:
    what = change.what or change.kind
    interval = "" if change.ci is None else " to ".join(map(_percent, change.ci))
    result = f"FAILS: {_result(change)}" if change.fails else _result(change)
    figures = [_figure(change, change.old), _figure(change, change.new)]
    moved = "" if change.ratio is None else _percent(change.ratio)
    return [change.codec or BLANK, what, result, *figures, moved, interval]


def _result(change: Change) -> str:
    return _RESULTS.get(change.kind, {}).get(change.status, change.status.replace("-", " "))


def _figure(change: Change, value: float | str) -> str:
    if isinstance(value, str):
        return value
    return duration(value) if change.kind == "time" else size_text(value, "B")


def _percent(ratio: float) -> str:
    percent = 100 * (ratio - 1)
    return f"{percent:+,.0f}%" if abs(percent) >= 99.95 else f"{percent:+z.1f}%"


def explanations(changes: Iterable[Change]) -> Iterator[str]:
    for change in changes:
        if change.kind == "verdict" and change.status == "worse" and change.reason:
            yield f"{label(change)} is now {change.new}: {change.reason}"
        elif change.kind == "verdict" and change.old == "lossy" and change.status == "better":
            yield f"{label(change)} was lossy, so its earlier figures are not compared"


def notes(found: Comparison) -> Iterator[str]:
    yield from (f"Note: {note}." for note in found.notes)
    for each in found.upgrades:
        name = each.name if each.kind == "library" else f"The toolchain of {each.name}"
        yield f"{name}: {each.old} → {each.new}."
    for side, items in (("old", found.only_old), ("new", found.only_new)):
        if items:
            yield f"Only in the {side} run: {some(map(label, items), _LISTED)}."


def method(found: Comparison) -> Iterator[str]:
    if any(drift.interleaved for drift in found.drifts):
        yield "The old and the new workers took slices in turn, so the machine's drift cancels."
    if drifts := sorted(d.ratio for d in found.drifts if d.ratio and not d.interleaved):
        span = " to ".join(dict.fromkeys(map(_percent, (drifts[0], drifts[-1]))))
        yield f"Machine drift (the change in the reference workload's time): {span}."
    kept = Counter(change.kind for change in found.changes if not is_shown(change))
    if kept:
        yield f"Unchanged: {', '.join(counted(count, kind) for kind, count in kept.items())}."
    if limits := found.thresholds:
        others = " (some codecs have their own thresholds)" if limits.overrides else ""
        yield (
            f"The gate fails if a time grows significantly and by over {limits.time * 100:g}%, "
            f"if a size grows by over {limits.default_size * 100:g}%{others}, "
            "or if a verdict gets worse."
        )
        if not limits.allow_unjudged:
            yield "It also fails on what it cannot judge."
    if found.drifts:
        yield _LEGEND


def failure(change: Change) -> str:
    old, new = _figure(change, change.old), _figure(change, change.new)
    if change.ratio is None or change.threshold is None:
        return f"{label(change)}: {old} → {new}"
    moved = f"{change.kind} {_percent(change.ratio)}"
    return f"{label(change)}: {moved}, above {change.threshold * 100:g}%"
