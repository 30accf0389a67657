"""What a gate cannot judge from the figures that it has, each with what to do about it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

from wiremark.analysis.cells import CALL
from wiremark.analysis.gate.model import MORE_EFFORT, Change, Comparison, Unjudged, label
from wiremark.analysis.gate.subjects import Match, Subject
from wiremark.analysis.names import some
from wiremark.analysis.stats.ranking import TIE_GAP
from wiremark.results.model import Results
from wiremark.results.operations import OFFER_OF

# Ordinary noise must pass, so these are far out. Both multiply the most that the threshold allows:
# the estimate of one time, and the upper end of a typical interval.
_FAR_ABOVE, _BLIND = 1.25, 2.0


def unlike_runs(found: Comparison) -> Iterator[Unjudged]:
    for obstacles in dict.fromkeys(
        tuple(each.obstacles) for each in found.drifts if each.obstacles
    ):
        units = [each for each in found.drifts if tuple(each.obstacles) == obstacles]
        where = some(f"{each.language} on {each.dataset}" for each in units)
        times = "times" if len(units) == len(found.drifts) else f"the times of {where}"
        yield Unjudged(
            "unlike-runs",
            f"{times} are not judged, as the runs differ too much: {'; '.join(obstacles)}. "
            "Measure both on one machine with the same settings, such as in one CI job",
        )


def untimed(found: Comparison, matches: Sequence[Match]) -> Iterator[Unjudged]:
    live = [match for match in matches if match.new.is_library and match.old.ran and match.new.ran]
    screened = [match for match in live if match.old.screened_out or match.new.screened_out]
    if names := some(f"{match.new.codec} on {match.new.dataset}" for match in screened):
        yield Unjudged(
            "untimed",
            f"{names} was screened out by `wiremark choose`, which leaves only a rough time; "
            "gate on `wiremark run` or `wiremark ci`",
        )
        live = [match for match in live if match not in screened]
    compared = {(c.dataset, c.codec, c.what) for c in found.changes if c.kind == "time"}
    old, new = any(match.old.ops for match in live), any(match.new.ops for match in live)
    if old != new:
        yield Unjudged(
            "untimed",
            f"only the {'old' if old else 'new'} run has times; make both with the same command",
        )
    elif old and not any(
        (m.new.dataset, m.new.codec, name) in compared for m in live for name in m.new.ops
    ):
        yield Unjudged("untimed", "the runs timed no operation in common; give both the same --ops")
    elif lost := some(
        f"{match.new.codec} {name} on {match.new.dataset}"
        for match in live
        for name in _expected(match)
        if (match.new.dataset, match.new.codec, name) not in compared
    ):
        yield Unjudged(
            "untimed",
            f"{lost} was measured in the old run, and is missing from the new one although it was "
            "asked for; check what the codec offers",
        )


def _expected(match: Match) -> Iterator[str]:
    """What --ops now leaves out was dropped on purpose, and a failed offer has its verdict."""
    old, new = match.old, match.new
    for name in old.ops:
        check = new.offers.get(OFFER_OF.get(name, ""))
        if name in new.settings.ops and not (check and check.verdict in ("failed", "unsupported")):
            yield name
    if new.settings.command == "check":
        yield from (f"{offer} offer" for offer in old.offers if offer not in new.offers)


def undecided(found: Comparison, matches: Sequence[Match]) -> Iterator[Unjudged]:
    subjects = {match.new.key: match.new for match in matches}
    units: dict[tuple[str | None, str], list[Change]] = defaultdict(list)
    for change in found.changes:
        if change.kind == "time" and change.codec and change.threshold is not None:
            subject = subjects[change.dataset, change.codec, None]
            units[change.dataset, subject.language].append(change)
    times = [change for own in units.values() for change in own]
    if any(change.ci is None for change in times):
        yield Unjudged(
            "noise",
            "with one round in each run, no change in time can be distinguished from noise; "
            "let both runs finish",
        )
        return
    unsure = [change for change in times if change.status == "unresolved"]
    if far := [change for change in unsure if _over(change, change.ratio) > _FAR_ABOVE]:
        yield Unjudged(
            "noise",
            f"{some(map(label, far))} looks much slower, but the times are too noisy to be sure; "
            f"{MORE_EFFORT}",
        )
    elif blind := some(
        f"{language} on {dataset}"
        for (dataset, language), own in units.items()
        if median(0 if c.fails or not c.ci else _over(c, c.ci[1]) for c in own) > _BLIND
    ):
        yield Unjudged(
            "noise",
            f"the times of {blind} are too noisy to show even a doubling; {MORE_EFFORT}",
        )
    # More effort does not resolve these.
    uncorrected = {(d.dataset, d.language) for d in found.drifts if d.ratio is None}
    # Dubbo calls without a reference are held only to the rules above.
    uncorrected -= {(each.dataset, each.language) for each in subjects.values() if CALL in each.ops}
    if slower := some(
        label(change)
        for unit, own in units.items()
        for change in own
        if unit in uncorrected and change.status == "unresolved" and _over(change, change.ratio) > 1
    ):
        yield Unjudged(
            "noise",
            f"{slower} looks slower, but a run has no times of the reference workload to tell "
            "whether the machine was; measure both with this release of wiremark",
        )


def _over(change: Change, ratio: float | None) -> float:
    """As a multiple of the most that its threshold allows."""
    return (ratio or 0) / (1 + (change.threshold or 0))


def lighter_data(old: Results, new: Results, matches: Sequence[Match]) -> Iterator[Unjudged]:
    """Smaller records can hide a codec that got worse. Larger ones only make the gate stricter."""
    earlier = {dataset.name: dataset for dataset in old.datasets}
    for dataset in new.datasets:
        own = [match for match in matches if match.new.dataset == dataset.name]
        was = earlier.get(dataset.name)
        if not was or (was.digest and was.digest == dataset.digest):
            continue
        # Generated records have no size as JSON, but the floor's size follows the data too.
        sizes = [(was.sample_size, dataset.sample_size)]
        sizes += [(match.old.size, match.new.size) for match in own if match.new.floor]
        shrunk = next((1 - after / before for before, after in sizes if before and after), 0)
        changed = [m.new.codec for m in own if m.new.is_library and not _same_code(m.old, m.new)]
        if shrunk > TIE_GAP and changed:
            yield Unjudged(
                "data",
                f"the records of {dataset.name} are {shrunk:.0%} smaller, which could hide a "
                f"regression of {some(changed)}; measure both runs on the same data",
            )


def _same_code(old: Subject, new: Subject) -> bool:
    code = [(each.source, each.version, each.toolchain) for each in (old, new)]
    return old.source is not None and code[0] == code[1]
