"""Prints how many megabytes a process grows by, in a search that only memory can stop."""

from dataclasses import replace
from pathlib import Path

from game.engine.deals import deal_board
from game.engine.variants import MEDIUM
from game.solver import Verdict, prove, warm_up
from game.solver.hints import HINT_BUDGET
from game.solver.outcomes import MEGABYTE

# It can be won, so no sketch refutes it, but one search meets millions of positions first.
VAST_DEAL = 94717719


def resident_bytes(field: str) -> int:
    """From Linux itself: the peak that `getrusage` gives is inherited from the parent process."""
    lines = Path("/proc/self/status").read_text(encoding="ascii").splitlines()
    return next(int(line.split()[1]) * 1024 for line in lines if line.startswith(field))


def main() -> None:
    budget = replace(HINT_BUDGET, positions=10**9)
    warm_up()
    before = resident_bytes("VmRSS")
    if prove(deal_board(VAST_DEAL, MEDIUM), MEDIUM, budget).verdict is not Verdict.UNKNOWN:
        raise SystemExit("The search ended before it had filled its memory.")
    print((resident_bytes("VmHWM") - before) / MEGABYTE)


if __name__ == "__main__":
    main()
