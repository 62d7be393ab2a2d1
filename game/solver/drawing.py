"""Draws a deal that nobody can foresee, and that can be won."""

import secrets

from game.engine.deals import FIRST_DEAL, LAST_DEAL, deal_board
from game.engine.rules import Rules
from game.solver.outcomes import Budget, Outcome, Verdict
from game.solver.searches import solve

# Another draw costs less than a long search.
DRAW_BUDGET = Budget(positions=200_000)


def draw_winnable(rules: Rules) -> tuple[int, Outcome]:
    """A deal's number, and the solution that proves it winnable."""
    while True:
        number = FIRST_DEAL + secrets.randbelow(LAST_DEAL - FIRST_DEAL + 1)
        outcome = solve(deal_board(number, rules), rules, DRAW_BUDGET)
        if outcome.verdict is Verdict.WINNABLE:
            return number, outcome
