"""Winning lines for games that the API describes."""

import time
from functools import cache

from game.engine.autoplay import finishing_moves
from game.engine.board import Board
from game.engine.referee import apply_move
from game.engine.variants import RULE_SETS
from game.solver import solve_short
from tests.support.servers import BRISK

USUAL_MS_PER_MOVE = 250
BRISK_MS_PER_MOVE = int(BRISK["FREECELL_LEAST_MS_PER_MOVE"])


def winning_steps(game):
    """Actions that win from the game's board: a move each, and then the finish as one step."""
    return list(_steps_from(Board.from_json(game["board"]), RULE_SETS[game["rules"]["key"]]))


@cache
def _steps_from(board, rules):
    return steps_of(solve_short(board, rules).moves, board, rules)


def steps_of(moves, board, rules):
    steps = []
    for move in moves:
        board = apply_move(board, move, rules)
        if (finish := finishing_moves(board, rules)) is not None:
            return [*steps, " ".join(map(str, [move, *finish]))]
        steps.append(str(move))
    raise AssertionError("The solver found no win.")


def plausible_seconds(steps, ms_per_move=USUAL_MS_PER_MOVE):
    """How long a ranked win with these steps must take so as not to be flagged."""
    table_moves = sum(not step.split()[0].endswith("-f") for step in steps)
    return ms_per_move * max(40, table_moves) / 1000 + 0.1


def wait_until_plausible(steps, began, ms_per_move=BRISK_MS_PER_MOVE):
    """`began` is a `time.monotonic()` from after the game started."""
    time.sleep(max(0, began + plausible_seconds(steps, ms_per_move) - time.monotonic()))
