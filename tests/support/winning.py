"""Winning lines for games that the API describes."""

import time

from game.engine.autoplay import finishing_moves
from game.engine.board import Board
from game.engine.referee import apply_move
from game.engine.variants import RULE_SETS
from game.solver import solve_short

LEAST_WIN_MS = 10_000
LEAST_MS_PER_MOVE = 250


def winning_steps(game):
    """Actions that win from the game's board: a move each, and then the finish as one step."""
    rules, board = RULE_SETS[game["rules"]["key"]], Board.from_json(game["board"])
    return steps_of(solve_short(board, rules).moves, board, rules)


def steps_of(moves, board, rules):
    steps = []
    for move in moves:
        board = apply_move(board, move, rules)
        if (finish := finishing_moves(board, rules)) is not None:
            return [*steps, " ".join(map(str, [move, *finish]))]
        steps.append(str(move))
    raise AssertionError("The solver found no win.")


def plausible_seconds(steps):
    """How long a ranked win with these steps must take so as not to be flagged."""
    table_moves = sum(not step.split()[0].endswith("-f") for step in steps)
    return max(LEAST_WIN_MS, LEAST_MS_PER_MOVE * table_moves) / 1000 + 0.1


def wait_until_plausible(steps, began):
    """`began` is a `time.monotonic()` from after the game started."""
    time.sleep(max(0, began + plausible_seconds(steps) - time.monotonic()))
