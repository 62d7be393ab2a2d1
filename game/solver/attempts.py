"""Runs the kernel's searches on one board, and keeps count of what they spend."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.engine.board import Board
from game.engine.cards import ACE, KING
from game.engine.foundations import base_rank
from game.engine.referee import apply_moves
from game.engine.rules import Rules
from game.solver.encoding import EncodedBoard, fitted_games
from game.solver.kernel import beam, best_first
from game.solver.kernel.layout import AT_HOME, CARD_SLOTS, POSITION, Array
from game.solver.kernel.lines import add_auto_play
from game.solver.kernel.moves import MOVE
from game.solver.outcomes import Budget, Outcome, Verdict

FIRST_QUOTA = 300
# The share of a budget that goes to restarts, before one search gets all the rest.
RESTART_SHARE = 1 / 8
# Each beam is this much wider than the last, whose solution guides it.
WIDENING = 12
BEAM_PASSES = 3


class Solution(NamedTuple):
    start: EncodedBoard
    chosen: Array  # the moves, without auto-play

    @property
    def detours(self) -> int:
        """How many of the moves do not send a card home."""
        return int(np.count_nonzero(self.chosen["support"] != AT_HOME))


def restart_quotas(positions: int, weight_sets: int) -> list[int]:
    """A small quota for each set of weights, then all the rest for one search."""
    quotas = [FIRST_QUOTA] * weight_sets if positions > 4 * FIRST_QUOTA * weight_sets else []
    return [*quotas, positions - sum(quotas)]


def verdict_of(end: int) -> Verdict:
    if end == best_first.GAVE_UP:
        return Verdict.UNKNOWN
    return Verdict.IMPOSSIBLE if end == best_first.EXHAUSTED else Verdict.WINNABLE


def line_to(node: int, nodes: Array) -> Array:
    parents, path = nodes["parent"], []
    while node != best_first.ROOT:
        path.append(node)
        node = parents[node]
    return nodes[path[::-1]][["card", "support"]].astype(MOVE)


class Attempt:
    """The work on one board.

    While the player has yet to choose a base rank, the board is thirteen games, and is winnable
    if any of them is.
    """

    def __init__(self, board: Board, rules: Rules, budget: Budget) -> None:
        self._board, self._rules, self._budget = board, rules, budget
        base = base_rank(board, rules)
        bases = [base] if base else range(ACE, KING + 1)
        self._undecided = [EncodedBoard(board, rules, base) for base in bases]
        self._solutions: list[Solution] = []
        self._spent = 0

    @property
    def verdict(self) -> Verdict:
        if self._solutions:
            return Verdict.WINNABLE
        return Verdict.UNKNOWN if self._undecided else Verdict.IMPOSSIBLE

    @property
    def _left(self) -> int:
        return max(0, self._budget.positions - self._spent)

    def decide(self, *, restarts: bool) -> None:
        """Searches until there is a verdict or the budget is spent."""
        if len(self._undecided) > 1:
            self._search_each(min(FIRST_QUOTA * 4, self._left // KING), restarts=False)
        while self.verdict is Verdict.UNKNOWN:
            undecided = len(self._undecided)
            self._search_each(self._left // undecided, restarts=restarts)
            if len(self._undecided) == undecided:
                return

    def shorten(self, positions: int) -> None:
        """Spends up to this many positions on ever wider beams, dropping the worse base ranks."""
        stop = self._spent + min(positions, self._left)
        for passes_left in reversed(range(BEAM_PASSES)):
            self._solutions.sort(key=lambda solution: solution.detours)
            del self._solutions[1 + 3 * passes_left**2 :]
            share = (stop - self._spent) // WIDENING**passes_left // max(1, len(self._solutions))
            self._solutions = [self._beam(solution, share) for solution in self._solutions]

    def outcome(self) -> Outcome:
        if not self._solutions:
            return Outcome(self.verdict, positions=self._spent)
        start, chosen = min(self._solutions, key=lambda solution: solution.detours)
        line = np.empty(len(chosen) + CARD_SLOTS, MOVE)
        games = fitted_games(self._rules, "fast")
        length = add_auto_play(line, np.zeros(1, POSITION), games, start.supports, chosen)
        moves = start.decode(line[:length].tolist())
        if not apply_moves(self._board, moves, self._rules).is_won:
            raise RuntimeError("The solver's moves do not win the game.")
        return Outcome(Verdict.WINNABLE, moves, self._spent)

    def _search_each(self, positions: int, *, restarts: bool) -> None:
        games = fitted_games(self._rules, "fast")
        quotas: Sequence[int] = restart_quotas(positions, len(games)) if restarts else [positions]
        space = best_first.new_workspace(games[0], positions, self._budget.memory_bytes)
        for start in list(self._undecided):
            end = best_first.search_in_turns(space, games, np.array(quotas), start.supports)
            if verdict_of(end) is not Verdict.UNKNOWN:
                self._undecided.remove(start)
            if verdict_of(end) is Verdict.WINNABLE:
                self._solutions.append(Solution(start, line_to(end, space.nodes)))
        self._spent += int(space.state["expanded"][0])

    def _beam(self, guide: Solution, positions: int) -> Solution:
        levels = guide.detours + 1
        width = min(
            (positions - len(guide.chosen) - 2) // levels,
            beam.widest(levels, self._budget.memory_bytes) - len(guide.chosen),
        )
        if width < 1 or not guide.detours:
            return guide
        space = beam.new_workspace(width, levels, len(guide.chosen))
        games = fitted_games(self._rules, "short")
        widths = np.full(levels, width)
        end = beam.search_beam(space, games, guide.start.supports, guide.chosen, widths)
        self._spent += int(space.state["last_node"][0])
        if end == beam.NOT_FOUND:
            return guide
        return Solution(guide.start, line_to(end, space.nodes))
