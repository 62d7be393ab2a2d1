"""Prints how many megabytes a process grows by, in a search that only memory can stop."""

import resource
from dataclasses import replace

from game.engine.deals import deal_board
from game.engine.variants import RULE_SETS
from game.solver import Verdict, prove, warm_up
from game.solver.hints import HINT_BUDGET
from game.solver.outcomes import MEGABYTE


def peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def main() -> None:
    # Short of cells, the largest game has deals that are neither won nor lost in any time.
    rules = replace(RULE_SETS["triple"], cells=5)
    budget = replace(HINT_BUDGET, positions=10**9)
    warm_up()
    before = peak_bytes()
    number = 1
    while prove(deal_board(number, rules), rules, budget).verdict is not Verdict.UNKNOWN:
        number += 1
    print((peak_bytes() - before) / MEGABYTE)


if __name__ == "__main__":
    main()
