"""Many different wins of one deal. Identical ones would be held back as copies."""

import random
from typing import Any

from game.engine.board import Board
from game.engine.moves import HOME
from game.engine.options import legal_moves
from game.engine.referee import apply_move
from game.engine.variants import RULE_SETS
from game.solver import Budget, solve_short
from tests.support.winning import steps_of

_WANDER = 6
_QUICK = Budget(positions=5000)


def different_wins(game: dict[str, Any], count: int) -> list[list[str]]:
    """Each wanders at random, and is then finished by the solver."""
    rules, start = RULE_SETS[game["rules"]["key"]], Board.from_json(game["board"])
    chance, wins = random.Random(1), set[tuple[str, ...]]()
    while len(wins) < count:
        board, wandered = start, []
        for _ in range(_WANDER):
            if moves := [move for move in legal_moves(board, rules) if move.target != HOME]:
                wandered.append(chance.choice(moves))
                board = apply_move(board, wandered[-1], rules)
        if finish := solve_short(board, rules, _QUICK).moves:
            wins.add(tuple(steps_of([*wandered, *finish], start, rules)))
    return [list(win) for win in wins]
