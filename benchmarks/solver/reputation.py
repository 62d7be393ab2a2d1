"""How often a deal that people call hard is graded above a random one. A tie counts as a half.

    python -m benchmarks.solver.reputation 169,454,617

Exits with 1 if `hardness` misses its target.
"""

import argparse
import sys
from collections import Counter
from random import Random
from statistics import fmean

from tqdm import tqdm

from benchmarks.solver.fewest_cells import DEALS
from game.commands.solving import Deals
from game.engine.deals import deal_board
from game.engine.variants import MEDIUM
from game.solver import Grading, grade_board

TARGET = 0.9


def graded(numbers: list[int]) -> list[Grading]:
    return [grade_board(deal_board(n, MEDIUM), MEDIUM) for n in tqdm(numbers, disable=None)]


def share_above(figure: str, hard: list[Grading], usual: list[Grading]) -> float:
    ours, theirs = ([getattr(each, figure) or 0 for each in group] for group in (hard, usual))
    return fmean((one > other) + (one == other) / 2 for one in ours for other in theirs)


def main() -> int:
    parser = argparse.ArgumentParser(description="Compares deals of repute with random ones.")
    parser.add_argument("deals", metavar="LIST", type=Deals.parse, help="the hard deals")
    parser.add_argument("--sample", type=int, default=600, help="how many random deals")
    options = parser.parse_args()
    reputed = list(options.deals)
    others = Random(2).sample([n for n in DEALS if n not in reputed], options.sample)
    hard, usual = graded(reputed), graded(others)
    for figure in ("hardness", "fewest_cells"):
        print(f"By {figure}: {share_above(figure, hard, usual):.1%}")
    print("Random deals by grade:", dict(sorted(Counter(each.grade for each in usual).items())))
    return 0 if share_above("hardness", hard, usual) >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
