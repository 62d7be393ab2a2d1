"""Four signs that a board is hard for people. Each is higher for a harder board.

A change here, to the searches or to their weights needs a new `calibration.json`.
"""

from functools import lru_cache
from math import log2
from statistics import fmean
from typing import NamedTuple

import numpy as np

from game.engine.board import Board
from game.engine.rules import Rules
from game.solver.attempts import Attempt, verdict_of
from game.solver.cells import possible_cells, rules_with
from game.solver.drawing import DRAW_BUDGET
from game.solver.encoding import encode_games, fitted_games
from game.solver.kernel import beam
from game.solver.kernel.layout import Array
from game.solver.kernel.moves import MOVE
from game.solver.kernel.turns import TURN, Plan, search_in_turns
from game.solver.kernel.workspace import new_workspace
from game.solver.outcomes import Verdict
from game.solver.plans import Turn, solving_plan
from game.solver.weights import Purpose, variations, weights_for

# Simulated players come in groups, whose members each judge a position a little differently. With
# several decks a game takes longer, and so a group is smaller.
GROUP_SIZE_BY_DECKS = {1: 6, 2: 2, 3: 1}
# Each group has this many cells more than the rules give. One fewer stands for a player who wastes
# a cell, and tells easy deals apart. One more does that for deals that beat everyone else.
UNDOING_GROUPS = (1, 0, -1, -1, -2, -2)
# These also say how many lines of play a player keeps in mind.
ONE_GO_GROUPS = ((1, 1), (0, 2), (0, 4), (-1, 4), (-1, 10), (-2, 10))

# In positions.
PATIENCE = 1000
QUICK_SEARCH_BY_DECKS = {1: 30_000, 2: 6000, 3: 6000}
SHORTENING = 4000
# A player who gives up counts as having needed this many times their patience.
GIVING_UP_COST = 3
# One who wanders for this many moves a card has lost.
MOST_DETOURS_PER_CARD = 1.5


class Signs(NamedTuple):
    # The share of players who lose when they may take nothing back.
    losses: float
    # The mean of log2 of the positions that players with undo look at before they win.
    effort: float
    # The fewest with which a quick search wins.
    cells: float
    # The moves of a short win, other than those to a foundation.
    length: float


# The cells count for as much as the other three together, which mostly order deals that need the
# same number.
SAY = Signs(losses=1, effort=1, cells=3, length=1)


def read_signs(board: Board, rules: Rules) -> Signs | None:
    """None if the search that draws deals does not win it."""
    attempt = Attempt(board, rules, DRAW_BUDGET)
    attempt.decide(restarts=True)
    if attempt.verdict is not Verdict.WINNABLE:
        return None
    attempt.shorten(SHORTENING)
    # Where the base rank is a choice, everyone takes that of this win.
    win = attempt.shortest
    table = _Table(win.start.supports, rules, possible_cells(board))
    return Signs(table.losses(), table.effort(), table.cells_needed(), win.detours)


class _Table:
    """One board, which the simulated players take turns at."""

    def __init__(self, start: Array, rules: Rules, cells: range) -> None:
        self._start, self._rules, self._cells = start, rules, cells
        self._quick = QUICK_SEARCH_BY_DECKS[rules.decks]
        game = fitted_games(rules, "fast")[0]
        self._space = new_workspace(game, self._quick, DRAW_BUDGET.memory_bytes)

    def losses(self) -> float:
        levels, no_guide = int(MOST_DETOURS_PER_CARD * self._rules.pack_size), np.empty(0, MOVE)
        ends = []
        for group, (extra, width) in enumerate(ONE_GO_GROUPS):
            for player in _players(self._with_extra(extra), "short", group):
                space = beam.new_workspace(width, levels, 0)
                ends.append(beam.search_beam(space, player, self._start, no_guide, width, levels))
        return ends.count(beam.NOT_FOUND) / len(ends)

    def effort(self) -> float:
        turns = np.array([Turn(PATIENCE)], TURN)
        return fmean(
            log2(self._positions_to_win(Plan(player, turns, PATIENCE)) or GIVING_UP_COST * PATIENCE)
            for group, extra in enumerate(UNDOING_GROUPS)
            for player in _players(self._with_extra(extra), "retry", group)
        )

    def cells_needed(self) -> int:
        cells = self._rules.cells
        while cells - 1 in self._cells and self._positions_to_win(
            solving_plan(rules_with(self._rules, cells - 1), self._quick)
        ):
            cells -= 1
        return cells

    def _with_extra(self, extra: int) -> Rules:
        cells = min(max(self._rules.cells + extra, self._cells[0]), self._cells[-1])
        return rules_with(self._rules, cells)

    def _positions_to_win(self, plan: Plan) -> int | None:
        expanded = self._space.state["expanded"]
        expanded[0] = 0
        verdict = verdict_of(search_in_turns(self._space, plan, self._start))
        return 1 + int(expanded[0]) if verdict is Verdict.WINNABLE else None


@lru_cache(maxsize=128)
def _players(rules: Rules, purpose: Purpose, group: int) -> list[Array]:
    """For each member of a group, an array of one GAME."""
    size = GROUP_SIZE_BY_DECKS[rules.decks]
    weight_sets = variations(weights_for(rules, purpose), size * (group + 1))[-size:]
    return np.split(encode_games(rules, weight_sets), size)
