"""Measures the solver against its targets, with fc-solve in the same run.

python -m benchmarks.solver [ROW ...]

Times are CPU time on one core, with the compile cache warm. Exits with 1 if a target is missed.
"""

import argparse
import sys

from benchmarks.solver.rows import ROWS
from game.solver import warm_up


def main() -> int:
    parser = argparse.ArgumentParser(description="Measures the solver beside fc-solve.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {', '.join(ROWS)}")
    names = parser.parse_args().rows or list(ROWS)
    if unknown := [name for name in names if name not in ROWS]:
        parser.error(f"There is no row {unknown[0]!r}. Choose from {', '.join(ROWS)}.")
    warm_up(show_progress=True)
    print("| Work | This solver | fc-solve | Target | Met |\n|---|---|---|---|---|")
    all_met = True
    for name in names:
        *cells, met = ROWS[name]()
        print("|", " | ".join([*cells, "yes" if met else "NO"]), "|", flush=True)
        all_met &= met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
