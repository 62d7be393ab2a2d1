"""Runs one search after another on a position, until there is a verdict."""

from typing import NamedTuple

import numpy as np

from game.solver.kernel import best_first
from game.solver.kernel.compiling import entry_point
from game.solver.kernel.layout import Array
from game.solver.kernel.refuting import refute
from game.solver.kernel.workspace import GAVE_UP, Workspace

TURN = np.dtype(
    [
        ("quota", np.int64),  # positions that it may expand
        ("game", np.int64),  # which of the plan's
        ("refutes", np.bool_),  # whether it searches sketches, and not positions
    ],
    align=True,
)


class Plan(NamedTuple):
    games: Array  # the rule set, under various weights
    turns: Array
    positions: int  # for all the turns together


@entry_point
def search_in_turns(space: Workspace, plan: Plan, start: Array) -> int:
    state = space.state[0]
    stop = state.expanded + plan.positions
    for turn in plan.turns:
        game, quota = plan.games[turn.game], min(turn.quota, stop - state.expanded)
        if turn.refutes:
            end = refute(space, game, start, quota)
        else:
            end = best_first.search(space, game, start, quota)
        if end != GAVE_UP:
            return end
    return GAVE_UP
