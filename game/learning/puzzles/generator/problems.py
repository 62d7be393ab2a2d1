"""What a puzzle is: a position, a goal, a par, and a line that reaches the goal at par."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, TypedDict

from game.engine.autoplay import finishing_moves
from game.engine.board import Board, BoardJson
from game.engine.cards import Card
from game.engine.moves import HOME, Move
from game.engine.rules import Rules, RulesJson

PARS = range(2, 9)


class Goal(StrEnum):
    # Send the named card home.
    CARD = "card"
    # Empty any one column.
    COLUMN = "column"
    # Have every cell empty at once.
    CELLS = "cells"
    # Leave only foundation moves.
    FINISH = "finish"


class ProblemJson(TypedDict):
    """`card` is null unless the goal is `card`. Par counts no move to a foundation."""

    rules: RulesJson
    board: BoardJson
    goal: Goal
    card: str | None
    par: int


class Problem(NamedTuple):
    rules: Rules
    board: Board
    goal: Goal
    card: Card | None
    par: int
    # Every move, foundation ones too.
    moves: tuple[Move, ...]
    # A player who always makes the obvious move does not solve it.
    tricky: bool

    def is_reached(self, board: Board) -> bool:
        match self.goal:
            case Goal.CARD:
                return any(self.card in pile for pile in board.foundations)
            case Goal.COLUMN:
                return not all(board.columns)
            case Goal.CELLS:
                return not any(board.cells)
            case Goal.FINISH:
                return finishing_moves(board, self.rules) is not None

    def to_json(self) -> ProblemJson:
        """Without the solution."""
        return {
            "rules": self.rules.to_json(),
            "board": self.board.to_json(),
            "goal": self.goal,
            "card": str(self.card) if self.card else None,
            "par": self.par,
        }


def counted_moves(moves: Iterable[Move]) -> int:
    """A run is one move, and a move to a foundation is none."""
    return sum(move.target != HOME for move in moves)
