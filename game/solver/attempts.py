"""Runs the kernel's searches on one board, and keeps count of what they spend."""

from typing import NamedTuple

import numpy as np

from game.engine.board import Board
from game.engine.cards import ACE, KING
from game.engine.foundations import base_rank
from game.engine.referee import apply_moves
from game.engine.rules import Rules
from game.solver.encoding import EncodedBoard, fitted_games
from game.solver.kernel import beam, workspace
from game.solver.kernel.layout import AT_HOME, CARD_SLOTS, POSITION, Array
from game.solver.kernel.lines import add_auto_play
from game.solver.kernel.moves import MOVE
from game.solver.kernel.turns import Plan, search_in_turns
from game.solver.outcomes import Budget, Outcome, Verdict
from game.solver.plans import glancing_plan, proving_plan, solving_plan

# For each base rank, before any is searched in earnest.
GLANCE_POSITIONS = 1000

# Each beam is guided by the solution of the last. For each: the share that it may spend of the
# positions that are left, and how many base ranks stay in the running. The last only tidies up.
BEAMS = ((1 / 100, KING), (1 / 10, 4), (0.98, 1), (1, 1))


class Solution(NamedTuple):
    start: EncodedBoard
    chosen: Array  # the moves, without auto-play

    @property
    def detours(self) -> int:
        """How many of the moves do not send a card home."""
        return int(np.count_nonzero(self.chosen["support"] != AT_HOME))


def verdict_of(end: int) -> Verdict:
    if end == workspace.GAVE_UP:
        return Verdict.UNKNOWN
    return Verdict.IMPOSSIBLE if end == workspace.EXHAUSTED else Verdict.WINNABLE


def line_to(node: int, nodes: Array) -> Array:
    parents, path = nodes["parent"], []
    while node != workspace.ROOT:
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
        self.spent = 0

    @property
    def verdict(self) -> Verdict:
        if self._solutions:
            return Verdict.WINNABLE
        return Verdict.UNKNOWN if self._undecided else Verdict.IMPOSSIBLE

    @property
    def shortest(self) -> Solution:
        return min(self._solutions, key=lambda solution: solution.detours)

    @property
    def _left(self) -> int:
        return max(0, self._budget.positions - self.spent)

    def decide(self, *, restarts: bool) -> None:
        """Searches until there is a verdict or the budget is spent."""
        if len(self._undecided) > 1:
            self._search_each(glancing_plan(self._rules, min(GLANCE_POSITIONS, self._left // KING)))
        make_plan = solving_plan if restarts else proving_plan
        while self.verdict is Verdict.UNKNOWN:
            undecided = len(self._undecided)
            self._search_each(make_plan(self._rules, self._left // undecided))
            if len(self._undecided) == undecided:
                return

    def shorten(self, positions: int) -> None:
        """Spends up to this many positions on a shorter solution, if there is one to shorten."""
        stop = self.spent + min(positions, self._left)
        for share, bases in BEAMS:
            guides = sorted(self._solutions, key=lambda solution: solution.detours)[:bases]
            allowed = int((stop - self.spent) * share)
            self._solutions = [self._beam(guide, allowed // len(guides)) for guide in guides]

    def outcome(self) -> Outcome:
        if not self._solutions:
            return Outcome(self.verdict, positions=self.spent)
        start, chosen = self.shortest
        line = np.empty(len(chosen) + CARD_SLOTS, MOVE)
        games = fitted_games(self._rules, "fast")
        length = add_auto_play(line, np.zeros(1, POSITION), games, start.supports, chosen)
        moves = start.decode(line[:length].tolist())
        if not apply_moves(self._board, moves, self._rules).is_won:
            raise RuntimeError("The solver's moves do not win the game.")
        return Outcome(Verdict.WINNABLE, moves, self.spent)

    def _search_each(self, plan: Plan) -> None:
        space = workspace.new_workspace(plan.games[0], plan.positions, self._budget.memory_bytes)
        for start in list(self._undecided):
            end = search_in_turns(space, plan, start.supports)
            if verdict_of(end) is not Verdict.UNKNOWN:
                self._undecided.remove(start)
            if verdict_of(end) is Verdict.WINNABLE:
                self._solutions.append(Solution(start, line_to(end, space.nodes)))
        self.spent += int(space.state["expanded"][0])

    def _beam(self, guide: Solution, positions: int) -> Solution:
        start, chosen = guide
        levels = guide.detours + 1
        width = beam.widest(levels, len(chosen), positions, self._budget.memory_bytes)
        if width < 1 or not guide.detours:
            return guide
        space = beam.new_workspace(width, levels, len(chosen))
        games = fitted_games(self._rules, "short")
        end = beam.search_beam(space, games, start.supports, chosen, width, levels)
        self.spent += int(space.state["last_node"][0])
        return guide if end == beam.NOT_FOUND else Solution(start, line_to(end, space.nodes))
