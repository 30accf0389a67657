"""What a run costs, how tight its ratios are, and how much of a time is the worker's own."""

import time
from collections.abc import Iterator
from statistics import geometric_mean, median

from calibration.rigged import without_work
from calibration.trial import Figure, first_record, orders, say, shipped, trial
from wiremark.analysis.stats.intervals import half_width
from wiremark.data.shapes import load_shape
from wiremark.languages.catalog import all_codecs, choose
from wiremark.results.model import Cell

# Java's is a hundredth of what JMH takes by default for an encode and a decode.
_SECONDS_A_CODEC = {"java": 10, "go": 7, "python": 7}
_LOOP_NS = {"java": 3, "go": 3, "python": None}


def of_the_core_set() -> Iterator[Figure]:
    for language, allowed in _SECONDS_A_CODEC.items():
        codecs = choose(all_codecs(), language_names=[language], patterns=[], every=False)
        trial(orders(), codecs, None)
        started = time.monotonic()
        own = trial(orders(), codecs, "normal").cells
        seconds = (time.monotonic() - started) / len(own)
        what = f"time a codec in {language}, with checking and the self-comparison"
        yield Figure(what, f"{seconds:.1f} s", f"{allowed} s", seconds <= allowed)
        yield _warm_up(language, own)
        yield from _widths(language, own)


def _widths(language: str, cells: list[Cell]) -> Iterator[Figure]:
    operations = [op for cell in cells for op in cell.ops.values()]
    width = median(
        half_width(op.ratio, op.ratio_ci) for op in operations if op.ratio and op.ratio_ci
    )
    yield Figure(
        f"half-width of a ratio in {language}, median", f"{width:.1%}", "at most 5%", width <= 0.05
    )
    width = median(half_width(op.ns, op.ci) for op in operations if op.ci)
    yield Figure(f"half-width of a time in {language}, median", f"{width:.1%}")


def _warm_up(language: str, cells: list[Cell]) -> Figure:
    warm = {
        cell.codec: median(process.warm_ns or 0 for process in cell.ops["encode"].processes) / 1e9
        for cell in cells
    }
    for cell in cells:
        trends = ", ".join(f"{op.trend:.3f}" for op in cell.ops.values() if op.trend)
        say(f"{cell.codec}: warm in {warm[cell.codec]:.2f} s, trends {trends}")
    operations = [op for cell in cells for op in cell.ops.values()]
    off = max(abs(op.trend - 1) for op in operations if op.trend)
    return Figure(
        f"warm-up in {language}",
        f"{min(warm.values()):.1f} to {max(warm.values()):.1f} s; "
        f"{sum(not op.steady for op in operations)} of {len(operations)} unsteady; "
        f"largest trend {off:.1%}",
    )


def of_the_loop() -> Iterator[Figure]:
    dataset = load_shape("color-group")
    for language, allowed in _LOOP_NS.items():
        idle = without_work(shipped(f"{language}/floor"), first_record(dataset))
        (cell,) = trial(dataset, [idle], "normal").cells
        ns = geometric_mean(op.ns for op in cell.ops.values())
        what = f"the loop in {language}, with a call that does nothing"
        if allowed:
            yield Figure(what, f"{ns:.1f} ns", f"under {allowed} ns", ns < allowed)
        else:
            yield Figure(what, f"{ns:.0f} ns")
