"""Puzzles a second of the `puzzles` command on one core, with its start-up, and what they are.

python -m benchmarks.puzzles [--count N] [--seeds S ...]
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

from game.learning.puzzles.generator.problems import PARS, Goal
from game.solver import warm_up

TARGET_PER_SECOND = 5
_MANAGE = Path(__file__).resolve().parent.parent / "manage.py"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seeds", type=int, nargs="+", default=[11, 12, 13])
    options = parser.parse_args()
    warm_up()
    kinds: Counter[tuple[str, int]] = Counter()
    rates = []
    for seed in options.seeds:
        command = f"puzzles --json --count {options.count} --seed {seed}".split()
        before = _cpu_of_children()
        printed = subprocess.check_output([sys.executable, _MANAGE, *command])
        rates.append(options.count / (_cpu_of_children() - before))
        print(f"Seed {seed}: {rates[-1]:.1f} a second")
        kinds.update((each["goal"], each["par"]) for each in map(json.loads, printed.splitlines()))
    print("par     " + "".join(f"{par:4}" for par in PARS))
    for goal in Goal:
        print(f"{goal:8}" + "".join(f"{kinds[goal, par]:4}" for par in PARS))
    sys.exit(min(rates) < TARGET_PER_SECOND)


def _cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


if __name__ == "__main__":
    main()
