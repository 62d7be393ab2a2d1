"""Counts the deals from 1 to 32,000 that cannot be won with each number of cells.

    python -m benchmarks.solver.fewest_cells [--keep FILE]

It counts from the `fewest_cells` of a grade, and exits with 1 if the published table differs.
"""

import argparse
import json
import os
import sys
from pathlib import Path

from tqdm import tqdm

from game.engine.deals import deal_board
from game.engine.variants import MEDIUM
from game.solver import Verdict, survey
from game.solver.cells import fewest_cells, rules_with, verdicts_by_cells

DEALS = range(1, 32_001)
# By cells, from the FreeCell Pro surveys of Shlomi Fish and Theodore Pringle.
PUBLISHED = {0: 31_931, 1: 25_711, 2: 6_619, 3: 199, 4: 1}
# With this many cells, the published count is only an upper bound.
AT_MOST = 1


def fewest_cells_by_deal(kept: Path) -> dict[int, int | None]:
    with kept.open("a+", buffering=1, encoding="utf-8") as file:
        file.seek(0)
        found: dict[int, int | None] = dict(map(json.loads, file))
        for deal in tqdm([n for n in DEALS if n not in found], unit=" deals", disable=None):
            found[deal] = fewest_cells(verdicts_by_cells(deal_board(deal, MEDIUM), MEDIUM))
            print(json.dumps([deal, found[deal]]), file=file)
    return found


def print_row(cells: int, found: dict[int, int | None]) -> bool:
    """A deal whose `fewest_cells` is null may still have a verdict with this many."""
    needing_more = sum(fewest is not None and fewest > cells for fewest in found.values())
    nulls = [deal for deal, fewest in found.items() if fewest is None]
    verdicts = dict(zip(nulls, survey(nulls, rules_with(MEDIUM, cells)), strict=True))
    undecided = [deal for deal in nulls if verdicts[deal] is Verdict.UNKNOWN]
    proved = needing_more + list(verdicts.values()).count(Verdict.IMPOSSIBLE)
    is_bound, published = cells == AT_MOST, PUBLISHED[cells]
    met = proved + len(undecided) <= published if is_bound else proved == published
    print(
        f"| {cells} | {needing_more:,} | {proved:,} | {', '.join(map(str, undecided))} "
        f"| {'at most ' if is_bound else ''}{published:,} | {'yes' if met else 'NO'} |"
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description="Counts the classic deals by their fewest cells.")
    parser.add_argument(
        "--keep",
        metavar="FILE",
        type=Path,
        default=os.devnull,
        help="keeps the answers, so that a run which was stopped can go on",
    )
    found = fewest_cells_by_deal(parser.parse_args().keep)
    print("| Cells | `fewest_cells` is more | Proved impossible | Undecided | Published | Met |")
    print("|---|---|---|---|---|---|")
    rows_met = [print_row(cells, found) for cells in PUBLISHED]
    return 0 if all(rows_met) else 1


if __name__ == "__main__":
    sys.exit(main())
