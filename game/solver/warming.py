"""Compiles the kernel, or loads it from the cache, ahead of the first real search."""

from collections.abc import Callable

from game.engine.deals import FIRST_DEAL, deal_board
from game.engine.variants import MEDIUM
from game.solver.outcomes import Budget
from game.solver.searches import solve, solve_short, survey

# Loading from the cache is over before a bar would show.
_QUIET_SECONDS = 2


def warm_up(show_progress: bool = False) -> None:
    from tqdm import tqdm

    board, budget = deal_board(FIRST_DEAL, MEDIUM), Budget(positions=2000)
    steps: list[Callable[[], object]] = [
        lambda: solve(board, MEDIUM, budget),
        lambda: solve_short(board, MEDIUM, budget),
        lambda: list(survey([FIRST_DEAL], MEDIUM, budget)),
    ]
    for step in tqdm(
        steps, "Compiling the solver", disable=not show_progress, delay=_QUIET_SECONDS
    ):
        step()
