"""A line of play, followed move by move."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.engine.board import Board, Pile
from game.engine.cards import Card
from game.engine.moves import Area, Move, Place
from game.engine.referee import apply_move
from game.engine.rules import Rules


class Played(NamedTuple):
    # From 1.
    number: int
    move: Move
    before: Board
    after: Board

    @property
    def card(self) -> Card:
        """The one that moves, or heads the run that does."""
        return pile_at(self.before, self.move.source)[-self.move.size]

    @property
    def onto(self) -> Card | None:
        """The card that it lands on, in a column that is not empty."""
        under = pile_at(self.before, self.move.target)
        return under[-1] if under else None

    @property
    def uncovered(self) -> Card | None:
        left = pile_at(self.after, self.move.source)
        return left[-1] if left else None


def pile_at(board: Board, place: Place) -> Pile:
    if place.area is Area.COLUMN:
        return board.columns[place.slot]
    held = board.cells[place.slot] if place.area is Area.CELL else None
    return (held,) if held else ()


def play_out(line: Iterable[Move], board: Board, rules: Rules) -> Iterator[Played]:
    for number, move in enumerate(line, start=1):
        before, board = board, apply_move(board, move, rules)
        yield Played(number, move, before, board)


def first_at(place: Place, line: Iterable[Played]) -> Played | None:
    """The first move from or to a pile."""
    return next((each for each in line if place in (each.move.source, each.move.target)), None)
