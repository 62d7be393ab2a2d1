"""The searches. Each is thread-safe, and releases the GIL while it works."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from game.engine.board import Board
from game.engine.rules import Rules
from game.solver.outcomes import Budget, Outcome, Verdict

if TYPE_CHECKING:
    from game.solver.attempts import Attempt

SOLVE_BUDGET = Budget(positions=3_000_000)
PROOF_BUDGET = Budget(positions=20_000_000, memory_bytes=2 * 10**9)
PAR_BUDGET = Budget(positions=80_000)

_BATCH = 500


def solve(board: Board, rules: Rules, budget: Budget = SOLVE_BUDGET) -> Outcome:
    """Any solution, quickly. Failing that, it goes on to a proof."""
    attempt = begin_attempt(board, rules, budget)
    attempt.decide(restarts=True)
    return attempt.outcome()


def prove(board: Board, rules: Rules, budget: Budget = PROOF_BUDGET) -> Outcome:
    """One complete search, which spends nothing on restarts."""
    attempt = begin_attempt(board, rules, budget)
    attempt.decide(restarts=False)
    return attempt.outcome()


def solve_short(board: Board, rules: Rules, budget: Budget | None = None) -> Outcome:
    """A short solution: the larger the budget, the wider the beam.

    With no budget this is par. It then tries as hard as `solve` for a first solution.
    """
    attempt = begin_attempt(board, rules, budget or SOLVE_BUDGET)
    attempt.decide(restarts=True)
    attempt.shorten((budget or PAR_BUDGET).positions)
    return attempt.outcome()


def survey(
    numbers: Iterable[int], rules: Rules, budget: Budget = SOLVE_BUDGET
) -> Iterator[Verdict]:
    """Searches numbered deals as `solve` does, for their verdicts alone. The budget is for each."""
    from game.solver.batches import decide_deals

    remaining = iter(numbers)
    while batch := list(islice(remaining, _BATCH)):
        yield from decide_deals(batch, rules, budget)


def begin_attempt(board: Board, rules: Rules, budget: Budget) -> "Attempt":
    # Imported late, so that a process that never searches never loads Numba.
    from game.solver.attempts import Attempt

    return Attempt(board, rules, budget)
