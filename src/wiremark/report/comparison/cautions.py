"""What a comparison could not see, each with what to do about it."""

from collections.abc import Iterator, Sequence
from statistics import median

from wiremark.report.comparison.model import Comparison
from wiremark.report.comparison.subjects import Pair
from wiremark.report.comparison.thresholds import matches
from wiremark.report.comparison.wording import label
from wiremark.report.units import half_width, some
from wiremark.results.model import Results
from wiremark.results.runs import missing_units

# With intervals this much wider than the threshold, a clear regression can pass for noise.
_BLUNT = 0.05
_MORE_EFFORT = "run both again with more --effort, or on a quieter machine"


def unfinished(results: Results, which: str) -> Iterator[str]:
    # One shard is not meant to hold the others' work.
    units = [] if results.settings.shard else missing_units(results)
    if absent := [f"{language} on {dataset}" for dataset, language in units]:
        yield f"the {which} run lacks {some(absent)}, which it planned; merge all of its shards"
    elif not results.complete:
        yield f"the {which} run did not finish; run it again"


def nothing_ran(pairs: Sequence[Pair]) -> Iterator[str]:
    verdicts = {pair.new.outcome.verdict for pair in pairs if not pair.new.floor}
    if verdicts <= {"failed", "unsupported"}:
        yield "none of the libraries in common ran in the new run"


def missing(found: Comparison) -> Iterator[str]:
    if found.only_old:
        yield f"the new run lacks {some(map(label, found.only_old))}"


def doubts(found: Comparison) -> Iterator[str]:
    yield from _obstacles(found)
    if any(drift.ratio is None and not drift.obstacles for drift in found.drifts):
        yield (
            "a run has no times of the reference workload, so the machine's drift is unknown, "
            "and only a large change in time can be told from it"
        )
    times = [c for c in found.changes if c.kind == "time" and c.status != "not-judged"]
    if unsure := [c for c in times if c.status == "unresolved" and c.ratio and c.ratio > 1]:
        yield f"{some(map(label, unsure))} may be slower, or it may be noise; {_MORE_EFFORT}"
    if not (thresholds := found.thresholds):
        return
    if not found.drifts:
        yield "the runs have no times in common, so only sizes and verdicts are judged"
    if any(change.ci is None for change in times):
        yield "with one round in each run, no change in time can be told from noise"
    widths = [half_width(c.ratio, c.ci) for c in times if c.ratio and c.ci]
    # The warnings above say the same, with the cause.
    explained = unsure or any(drift.ratio is None for drift in found.drifts)
    if widths and (width := median(widths)) > thresholds.time + _BLUNT and not explained:
        yield f"a typical interval is ±{width:.0%}, so a regression can hide in it; {_MORE_EFFORT}"
    codecs = {change.codec for change in found.changes if change.codec}
    for override in thresholds.overrides:
        if not any(matches(override, codec) for codec in codecs):
            yield f"the threshold for {override.codec} matches no codec that was compared"


def _obstacles(found: Comparison) -> Iterator[str]:
    for obstacles in dict.fromkeys(
        tuple(each.obstacles) for each in found.drifts if each.obstacles
    ):
        units = [each for each in found.drifts if tuple(each.obstacles) == obstacles]
        where = some(f"{each.language} on {each.dataset}" for each in units)
        times = "times" if len(units) == len(found.drifts) else f"the times of {where}"
        yield (
            f"{times} are not judged, as the runs differ too much: {'; '.join(obstacles)}. "
            "Measure both on one machine with the same settings, such as in one CI job"
        )
