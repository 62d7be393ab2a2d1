"""How hard a deal is. See docs/contributors/methods.md."""

from dataclasses import dataclass
from functools import lru_cache

from game.engine.board import Board
from game.engine.rules import Rules
from game.solver.cells import fewest_cells, verdicts_by_cells
from game.solver.outcomes import Verdict
from game.solver.scales import scale_for

GRADES = range(1, 11)
HARDEST = 100


@dataclass(frozen=True, slots=True)
class Grading:
    # Proven. None if a search ran out.
    fewest_cells: int | None
    # Estimates, but the same every time.
    hardness: int
    grade: int


@lru_cache(maxsize=256)
def grade_board(board: Board, rules: Rules) -> Grading:
    verdicts = verdicts_by_cells(board, rules)
    is_lost = verdicts[rules.cells] is Verdict.IMPOSSIBLE
    hardness = HARDEST if is_lost else _hardness(board, rules)
    return Grading(fewest_cells(verdicts), hardness, _grade_at(hardness))


def grade_winnable(board: Board, rules: Rules) -> int:
    """The grade alone, which needs no proof, of a board that is known to be winnable."""
    return _grade_at(_hardness(board, rules))


def _grade_at(hardness: int) -> int:
    return min(GRADES[0] + hardness * len(GRADES) // HARDEST, GRADES[-1])


@lru_cache(maxsize=256)
def _hardness(board: Board, rules: Rules) -> int:
    """Below HARDEST, which is kept for what cannot be won."""
    # Imported late, so that a process that never searches never loads Numba.
    from game.solver.signs import read_signs

    signs = read_signs(board, rules)
    share = scale_for(rules).share_easier(signs) if signs else 1
    return min(int(HARDEST * share), HARDEST - 1)
