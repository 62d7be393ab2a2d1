"""Finds solutions, proves that there are none, sets par and grades deals.

See docs/api/solver.md. Importing it is cheap: NumPy and Numba load with the first search.
"""

from game.solver.drawing import draw_winnable
from game.solver.grading import GRADES, Grading, grade_board, grade_winnable
from game.solver.hints import Hint, find_hint
from game.solver.outcomes import Budget, Outcome, Verdict
from game.solver.searches import prove, solve, solve_short, survey
from game.solver.warming import warm_up

__all__ = [
    "GRADES",
    "Budget",
    "Grading",
    "Hint",
    "Outcome",
    "Verdict",
    "draw_winnable",
    "find_hint",
    "grade_board",
    "grade_winnable",
    "prove",
    "solve",
    "solve_short",
    "survey",
    "warm_up",
]
