"""Games, and the positions in them that are worth a search."""

from collections.abc import Iterable, Sequence
from random import Random

from game import solver
from game.engine.autoplay import safe_moves
from game.engine.board import Board
from game.engine.deals import FIRST_DEAL, deal_board
from game.engine.moves import HOME, Move
from game.engine.referee import apply_move, apply_moves
from game.engine.rules import Rules
from game.learning.puzzles.generator.problems import Goal

_BUDGET = solver.Budget(positions=20_000)


def simulated_game(rules: Rules, chance: Random) -> list[Board]:
    """The solver's way through a shuffle of its own, which is no numbered deal."""
    while True:
        pack = chance.sample(rules.pack, rules.pack_size)
        columns = tuple(tuple(pack[slot :: rules.columns]) for slot in range(rules.columns))
        start = deal_board(FIRST_DEAL, rules)._replace(columns=columns)
        if moves := solver.solve(start, rules, _BUDGET).moves:
            return decisions_along(start, moves, rules)


def decisions_along(start: Board, moves: Iterable[Move], rules: Rules) -> list[Board]:
    """The position before each move that is not to a foundation."""
    board, boards = start, []
    for move in moves:
        if move.target != HOME:
            boards.append(board)
        board = apply_move(board, move, rules)
    return boards


def with_safe_cards_home(board: Board, rules: Rules) -> Board:
    return apply_moves(board, safe_moves(board, rules), rules)


def promising(boards: Sequence[Board], goal: Goal) -> list[Board]:
    """With little room every move matters, and a search sees far.

    Cells are seldom all emptied, and a game ends once. For those two goals it helps to know that
    the game itself got there a few moves later.
    """
    match goal:
        case Goal.CELLS:
            return [
                board
                for at, board in enumerate(boards)
                if _room(board) <= 2
                and sum(map(bool, board.cells)) >= 2
                and any(not any(later.cells) for later in boards[at + 3 : at + 8])
            ]
        case Goal.FINISH:
            return [board for board in boards[-6:-2] if _room(board) <= 3]
    tight = [board for board in boards if _room(board) <= 1]
    # A search for a card goes on to its limit, so it needs the positions in which that is furthest.
    return (goal is Goal.CARD and [board for board in tight if not _room(board)]) or tight


def _room(board: Board) -> int:
    return board.cells.count(None) + 2 * board.columns.count(())
