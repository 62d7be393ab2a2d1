"""Says where the time goes in solving deals 1 to 32,000.

    perf record -o /tmp/solver.perf python -m benchmarks.solver.profile
    perf report -i /tmp/solver.perf --sort sym

Without `perf`, it still prints the start-up's share, and the work for each deal.
"""

import os
import re
from itertools import pairwise
from pathlib import Path
from time import process_time

from game.engine.variants import MEDIUM
from game.solver.batches import search_numbered
from game.solver.kernel.bulk import search_deals
from game.solver.kernel.workspace import new_workspace
from game.solver.plans import solving_plan
from game.solver.searches import SOLVE_BUDGET

DEALS = range(1, 32_001)
LONGEST_FUNCTION_BYTES = 1 << 16


def name_the_kernel_for_perf() -> None:
    """`perf` looks for the names of code that was compiled at run time in this very file."""
    [compiled] = vars(search_deals)["overloads"].values()
    library = compiled.library
    names = {
        library.get_pointer_to_function(function.name): function.name
        for function in library._get_module_for_linking().functions
        if "6kernel" in function.name
    }
    starts = sorted(filter(None, names))
    lines = (
        f"{start:x} {min(end - start, LONGEST_FUNCTION_BYTES):x} {_short(names[start])}\n"
        for start, end in pairwise([*starts, starts[-1] + LONGEST_FUNCTION_BYTES])
    )
    Path(f"/tmp/perf-{os.getpid()}.map").write_text("".join(lines), encoding="utf-8")


def _short(mangled: str) -> str:
    return ".".join(re.findall(r"[a-z_]+", mangled.partition("6kernel")[2])[:2])


def main() -> None:
    plan = solving_plan(MEDIUM, SOLVE_BUDGET.positions)
    space = new_workspace(plan.games[0], SOLVE_BUDGET.positions, SOLVE_BUDGET.memory_bytes)
    search_numbered(DEALS[:1], MEDIUM, space, plan)
    started = process_time()
    search_numbered(DEALS[1:], MEDIUM, space, plan)
    seconds, work = process_time() - started, space.state[0]
    print(f"Start-up {started:.2f} s, search {seconds:.2f} s")
    print(f"{work['expanded'] / len(DEALS):.0f} positions a deal")
    print(f"{work['moves_tried'] / len(DEALS):.0f} moves tried a deal")
    name_the_kernel_for_perf()


if __name__ == "__main__":
    main()
