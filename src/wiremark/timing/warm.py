"""Running a worker until its speed stops changing."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from wiremark.timing.slices import SLICE_NS
from wiremark.timing.target import Reading

# Speed has settled when a window is no faster than the one before it by more than this.
_SETTLED = 0.03
# ... and when a JIT compiler was busy for no more than this share of the two.
_COMPILING = 0.10
LONGEST_WARM_NS = 10e9
_LONGEST_PRIMING_NS = 5 * 10**9
_QUIET_STEPS = 3
_LEAST_STEPS_A_WINDOW = 2
_MOST_GROWTH = 8

# Runs an operation so many times.
RunSlice = Callable[[str, int], Reading]


@dataclass(frozen=True)
class Step:
    """One slice of each operation."""

    per_operation: dict[str, float]
    # Both since the start of the warm-up.
    elapsed_ns: int
    jit_ns: int


@dataclass(frozen=True)
class Warmth:
    per_operation: dict[str, float]
    ns: int
    steady: bool


def take_steps(run: RunSlice, records: Mapping[str, int]) -> Iterator[Step]:
    """Every slice is whole passes over the records, so that slices can be compared."""
    passes = dict.fromkeys(records, 1)
    elapsed = jit = 0
    while True:
        per_operation = {}
        for name, per_pass in records.items():
            reading = run(name, passes[name] * per_pass)
            ns = max(reading.ns, 1)
            per_operation[name] = ns / (passes[name] * per_pass)
            elapsed, jit = elapsed + ns, reading.jit_ns
            passes[name] = max(1, round(passes[name] * min(SLICE_NS / ns, _MOST_GROWTH)))
        yield Step(per_operation, elapsed, jit)


def needs_priming(steps: Sequence[Step]) -> bool:
    """Whether a JIT compiler still has work, to be done while other workers take their turns."""
    if not steps:
        return True
    if not steps[-1].jit_ns or steps[-1].elapsed_ns >= _LONGEST_PRIMING_NS:
        return False
    return len(steps) <= _QUIET_STEPS or was_compiling(steps[-1 - _QUIET_STEPS], steps[-1])


def warm_up(
    run: RunSlice,
    records: Mapping[str, int],
    least_ns: float,
    longest_ns: float = LONGEST_WARM_NS,
    primed_ns: float = 0,
) -> Warmth:
    """The worker must have the machine to itself, as its speed is what is judged.

    What it has run before counts towards the least time, but not towards the two windows.
    """
    source = take_steps(run, records)
    steps: list[Step] = []
    while True:
        steps.append(next(source))
        elapsed = steps[-1].elapsed_ns
        earlier, recent = windows(steps, least_ns / 4)
        steady = primed_ns + elapsed >= least_ns and has_settled(earlier, recent)
        if steady or (elapsed >= longest_ns and earlier) or elapsed >= 3 * longest_ns:
            return Warmth({name: _typical(recent, name) for name in records}, elapsed, steady)


def windows(steps: Sequence[Step], span_ns: float) -> tuple[Sequence[Step], Sequence[Step]]:
    """The last steps that cover the span, and as many before them, if there are that many."""
    within = sum(step.elapsed_ns > steps[-1].elapsed_ns - span_ns for step in steps)
    count = max(within, _LEAST_STEPS_A_WINDOW)
    return steps[-2 * count : -count] if len(steps) >= 2 * count else [], steps[-count:]


def has_settled(earlier: Sequence[Step], recent: Sequence[Step]) -> bool:
    if not earlier or was_compiling(earlier[0], recent[-1]):
        return False
    return all(
        _typical(recent, name) >= (1 - _SETTLED) * _typical(earlier, name)
        for name in recent[-1].per_operation
    )


def was_compiling(first: Step, last: Step) -> bool:
    return last.jit_ns - first.jit_ns > _COMPILING * (last.elapsed_ns - first.elapsed_ns)


def _typical(steps: Sequence[Step], operation: str) -> float:
    return median(step.per_operation[operation] for step in steps)
