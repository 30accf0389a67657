"""python -m calibration [PART]...: prints a Markdown table of figures and their targets."""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from calibration import agreement, cost, detection, gate, racing
from calibration.trial import Figure
from wiremark.languages.catalog import languages

# Each takes a folder for its runs.
_PARTS: dict[str, Callable[[Path], Iterator[Figure]]] = {
    "wait": racing.of_the_wait,
    "pick": racing.of_the_pick,
    "gate": gate.of_the_gate,
    "core": lambda _: cost.of_the_core_set(),
    "loop": lambda _: cost.of_the_loop(),
    "pairs": lambda _: detection.in_pairs(),
    "ten": lambda _: detection.among_ten(),
    **{name: partial(agreement.with_its_own_harness, name) for name in languages()},
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="calibration", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(_PARTS))
    chosen = parser.parse_args().parts or list(_PARTS)
    if unknown := set(chosen) - set(_PARTS):
        parser.error(f"unknown part {min(unknown)}")
    print("| What | Measured | Target | Met |\n|---|---|---|---|", flush=True)
    folder = Path("wiremark-results", time.strftime("calibration-%Y%m%d-%H%M%S")).absolute()
    folder.mkdir(parents=True)
    missed = False
    for part in chosen:
        for figure in _PARTS[part](folder):
            met = "" if figure.met is None else "yes" if figure.met else "no"
            print(f"| {figure.what} | {figure.measured} | {figure.target} | {met} |", flush=True)
            missed |= figure.met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
