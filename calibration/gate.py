"""How often the gate fails an unchanged checkout, and how often it catches a slowed codec."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from calibration.rigged import with_more_work
from calibration.trial import ORDERS_FILE, TRIALS, Figure, command, count_figure, say, shipped
from wiremark.analysis.gate import Comparison, Thresholds, compare
from wiremark.analysis.stats.intervals import half_width
from wiremark.results.files import read_results
from wiremark.results.layout import AGAINST_FOLDER

_GATE, _MORE_WORK = 5, 15
_LINE_UPS = {
    "go": ("msgp", "encoding-json"),
    "python": ("msgpack", "orjson"),
    "java": ("kryo", "jackson"),
}
# A run of Java takes as long as three of the others.
_TURNS = (*("go", "python") * 9, "java", "java")


@dataclass(frozen=True)
class _Trial:
    slowed_id: str
    # The folders of two runs of `wiremark ci` against one base.
    unchanged: Path
    slowed: Path


def of_the_gate(folder: Path) -> Iterator[Figure]:
    trials = [_trial(folder / f"gate-{number}", number) for number in range(TRIALS)]
    yield from _figures(
        "`ci`",
        [_judged(each.unchanged, each.unchanged) for each in trials],
        [_judged(each.slowed, each.slowed) for each in trials],
        trials,
        has_targets=True,
    )
    # The base of the one run and the change of the other were measured apart.
    yield from _figures(
        "`compare`",
        [_judged(each.slowed, each.unchanged) for each in trials],
        [_judged(each.unchanged, each.slowed) for each in trials],
        trials,
        has_targets=False,
    )


def _trial(folder: Path, number: int) -> _Trial:
    """Each codec of a language takes its turn to be slowed, and each run to be first."""
    language = _TURNS[number]
    slowed = _LINE_UPS[language][_TURNS[:number].count(language) % 2]
    base = _checkout(folder / "base", language, None)
    runs = [("unchanged", None), ("slowed", slowed)]
    for name, codec in runs if number // 4 % 2 else reversed(runs):
        project, output = _checkout(folder / name, language, codec), folder / name / "out"
        done = command("ci", "--project", project, "--against", base, "-o", output, statuses=(0, 1))
        say(f"{language}, {name}: exit code {done.status} after {done.seconds:.0f} s")
    return _Trial(f"{language}/rigged-{slowed}", *(folder / name / "out" for name, _ in runs))


def _checkout(folder: Path, language: str, slowed: str | None) -> Path:
    (folder / "codecs").mkdir(parents=True)
    for name in _LINE_UPS[language]:
        percent = _MORE_WORK if name == slowed else 0
        codec = with_more_work(shipped(f"{language}/{name}"), percent, f"rigged-{name}")
        (folder / "codecs" / codec.path.name).write_text(codec.source, "utf-8")
    keys = [
        f'samples = {{ path = {json.dumps(str(ORDERS_FILE))}, infer = "basic" }}',
        'codec-paths = "codecs"',
        f'codecs = "{language}/rigged-*"',
        # Only these two go through the wrapper.
        'ops = "encode,decode"',
        f'gate.fail-above = "{_GATE}%"',
    ]
    (folder / "wiremark.toml").write_text("\n".join(keys), "utf-8")
    return folder


def _judged(base_of: Path, change_of: Path) -> Comparison:
    old, new = read_results(base_of / AGAINST_FOLDER), read_results(change_of)
    return compare(old, new, Thresholds(_GATE / 100))


def _figures(
    how: str,
    unchanged: Sequence[Comparison],
    slowed: Sequence[Comparison],
    trials: Sequence[_Trial],
    *,
    has_targets: bool,
) -> Iterator[Figure]:
    """A gate that fails as it could not judge is a false alarm too, but is no catch."""
    own = [
        [change for change in each.changes if change.kind == "time" and change.codec == t.slowed_id]
        for each, t in zip(slowed, trials, strict=True)
    ]
    alarms = sum(each.failed for each in unchanged)
    caught = sum(any(change.fails for change in changes) for changes in own)
    for what, count, target, met in (
        (f"unchanged pairs that fail a {_GATE}% gate", alarms, "at most 1 of 20", alarms <= 1),
        (f"{_MORE_WORK}% more work is caught", caught, "at least 19 of 20", caught >= 19),
    ):
        figure = count_figure(f"{how}: {what}", count, len(trials), target, met)
        yield figure if has_targets else Figure(figure.what, figure.measured)
    times = [(c.ratio, c.ci) for each in unchanged for c in each.changes if c.ratio and c.ci]
    held = sum(low <= 1 <= high for _, (low, high) in times)
    width = median(half_width(*each) for each in times)
    found = median((change.ratio or 1) - 1 for changes in own for change in changes)
    yield Figure(f"{how}: unchanged times whose 95% interval holds 0", f"{held} of {len(times)}")
    yield Figure(f"{how}: median half-width, and slowdown found", f"{width:.1%}, {found:+.1%}")
