"""Turns games into puzzles, keeping the goals and the pars in balance."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from game import solver
from game.engine.board import Board
from game.engine.referee import apply_moves
from game.engine.rules import Rules
from game.learning.puzzles.generator.playouts import promising, simulated_game, with_safe_cards_home
from game.learning.puzzles.generator.positions import Position
from game.learning.puzzles.generator.problems import PARS, Goal, Problem
from game.learning.puzzles.generator.search import Search
from game.learning.puzzles.generator.targets import Target, obvious_moves_fail, targets_for

# A search that has met this many positions starts no further level.
MOST_POSITIONS = 1500
_WIN_BUDGET = solver.Budget(positions=20_000)
_POSITIONS_PER_GAME = 2
_ENDINGS_TRIED = 4
# How often a puzzle is let in although the obvious moves solve it.
_STRAIGHTFORWARD_SHARE = 0.1
# These goals are found at every par. Between them they take no par that is further ahead of their
# rarest than this share of their puzzles. The other two are seldom found above 5, and take any.
_FAR_REACHING = (Goal.CARD, Goal.COLUMN)
_LEAD_SHARE = 0.09


class Maker:
    """With the same seed and the same games, it makes the same puzzles."""

    def __init__(self, seed: int | None = None) -> None:
        self._chance = Random(seed)
        self._goals = Counter(dict.fromkeys(self._chance.sample(list(Goal), len(Goal)), 0))
        self._made: Counter[tuple[Goal, int]] = Counter()

    def from_simulated_play(self, rules: Rules) -> Iterator[Problem]:
        """Without end. The goals take turns, and no two puzzles come from one game."""
        while True:
            boards = simulated_game(rules, self._chance)
            if problem := self._for_goal(self._rarest_goals()[0], boards, rules):
                yield problem

    def from_game(self, boards: Sequence[Board], rules: Rules) -> Problem | None:
        """Real games are scarce, so any goal will do."""
        tries = (self._for_goal(goal, boards, rules) for goal in self._rarest_goals())
        return next(filter(None, tries), None)

    def _rarest_goals(self) -> list[Goal]:
        return sorted(self._goals, key=self._goals.__getitem__)

    def _for_goal(self, goal: Goal, boards: Sequence[Board], rules: Rules) -> Problem | None:
        hopeful = promising(boards, goal)
        for board in self._chance.sample(hopeful, min(len(hopeful), _POSITIONS_PER_GAME)):
            if problem := self._from_board(with_safe_cards_home(board, rules), rules, goal):
                self._goals[goal] += 1
                self._made[goal, problem.par] += 1
                return problem
        return None

    def _from_board(self, board: Board, rules: Rules, goal: Goal) -> Problem | None:
        search = Search(board, rules)
        found = shortest_ways(search, targets_for(goal, board))
        for par, target, ends in sorted(found, key=lambda way: (self._made[goal, way[0]], -way[0])):
            if par not in PARS or (goal in _FAR_REACHING and self._has_plenty(par)):
                continue
            tricky = obvious_moves_fail(search.start, target, par, rules.cells)
            if not tricky and self._chance.random() >= _STRAIGHTFORWARD_SHARE:
                continue
            for line in map(search.line_to, ends[:_ENDINGS_TRIED]):
                if _can_be_won(apply_moves(board, line, rules), rules):
                    return Problem(rules, board, goal, target.card, par, tuple(line), tricky)
        return None

    def _has_plenty(self, par: int) -> bool:
        made = {each: sum(self._made[goal, each] for goal in _FAR_REACHING) for each in PARS}
        return made[par] > min(made.values()) + _LEAD_SHARE * sum(made.values())


def shortest_ways(
    search: Search, targets: list[Target]
) -> list[tuple[int, Target, list[Position]]]:
    """For each target within reach: the fewest counted moves, and where so many can lead."""
    found = []
    for moves, level in enumerate(islice(search.levels(MOST_POSITIONS), PARS[-1] + 1)):
        for target in list(targets):
            if ends := list(filter(target.is_met, level)):
                found.append((moves, target, ends))
                targets.remove(target)
        if not targets:
            break
    return found


def _can_be_won(board: Board, rules: Rules) -> bool:
    return (
        board.is_won or solver.solve(board, rules, _WIN_BUDGET).verdict is solver.Verdict.WINNABLE
    )
