"""python -m calibration [PART]...: prints a Markdown table of figures and their targets."""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from calibration import agreement, cost, detection, gate
from calibration.trial import Figure

_PARTS = {
    "agreement": agreement.with_other_harnesses,
    "pairs": detection.in_pairs,
    "ten": detection.among_ten,
    "core": cost.of_the_core_set,
    "loop": cost.of_the_loop,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="calibration", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join([*_PARTS, "gate"]))
    of_gate = parser.add_argument_group("gate")
    of_gate.add_argument(
        "--runs", type=Path, metavar="DIR", help="keeps the runs; those in it are not made again"
    )
    of_gate.add_argument("--trials", type=int, default=gate.TRIALS, metavar="N")
    of_gate.add_argument("--judge-only", action="store_true", help="make no more runs")
    given = parser.parse_args()
    runs = given.runs or Path("wiremark-results", time.strftime("gate-%Y%m%d-%H%M%S"))
    the_gate = partial(gate.of_the_gate, runs, given.trials, measure=not given.judge_only)
    parts: dict[str, Callable[[], Iterator[Figure]]] = {**_PARTS, "gate": the_gate}
    chosen = given.parts or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"unknown part {min(unknown)}")
    print("| What | Measured | Target | Met |\n|---|---|---|---|", flush=True)
    missed = False
    for part in chosen:
        for figure in parts[part]():
            met = "" if figure.met is None else "yes" if figure.met else "no"
            print(f"| {figure.what} | {figure.measured} | {figure.target} | {met} |", flush=True)
            missed |= figure.met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
