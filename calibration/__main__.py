"""python -m calibration [PART]...: prints a Markdown table of figures and their targets."""

import argparse
import sys

from calibration import agreement, cost, detection

_PARTS = {
    "agreement": agreement.with_other_harnesses,
    "pairs": detection.in_pairs,
    "ten": detection.among_ten,
    "core": cost.of_the_core_set,
    "loop": cost.of_the_loop,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="calibration", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(_PARTS))
    chosen = parser.parse_args().parts or list(_PARTS)
    if unknown := set(chosen) - set(_PARTS):
        parser.error(f"unknown part {min(unknown)}")
    print("| What | Measured | Target | Met |\n|---|---|---|---|", flush=True)
    missed = False
    for part in chosen:
        for figure in _PARTS[part]():
            met = "" if figure.met is None else "yes" if figure.met else "no"
            print(f"| {figure.what} | {figure.measured} | {figure.target} | {met} |", flush=True)
            missed |= figure.met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
