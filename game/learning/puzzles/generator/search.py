"""The complete search that proves a par: breadth first, with nothing guessed and nothing cut."""

from collections.abc import Iterator

from game.engine.autoplay import safe_moves
from game.engine.board import Board
from game.engine.cards import ORDERED_DECK
from game.engine.moves import HOME, Move, Place, cell, column
from game.engine.referee import apply_moves
from game.engine.rules import Rules
from game.learning.puzzles.generator import positions
from game.learning.puzzles.generator.positions import Position, Shift


class Search:
    """From a board on which no card can safely go home."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self.board, self.rules = board, rules
        self.start = positions.position_of(board)
        self._came_from: dict[Position, tuple[Position, Shift] | None] = {self.start: None}

    def levels(self, most_positions: int) -> Iterator[list[Position]]:
        """The positions that take 0, 1, 2... counted moves to reach.

        The level in which `most_positions` is passed is cut short, and is the last. Whatever is in
        it still takes exactly so many moves, since every level before it was whole.
        """
        level = self._with_free_moves([self.start])
        while level:
            yield level
            if len(self._came_from) > most_positions:
                return
            level = self._with_free_moves(self._one_move_on(level, most_positions))

    def line_to(self, end: Position) -> list[Move]:
        """Every move to a position that has been reached, as the engine writes them."""
        shifts = []
        while link := self._came_from[end]:
            end, shift = link
            shifts.append(shift)
        board, line = self.board, []
        for shift in reversed(shifts):
            move = _move_for(shift, board)
            board = apply_moves(board, [move], self.rules)
            following = safe_moves(board, self.rules)
            board = apply_moves(board, following, self.rules)
            line += [move, *following]
        return line

    def _one_move_on(self, level: list[Position], most_positions: int) -> list[Position]:
        came_from, reached = self._came_from, []
        for position in level:
            for shift, later in positions.paid_moves(position, self.rules.cells):
                if later not in came_from:
                    came_from[later] = position, shift
                    reached.append(later)
            if len(came_from) > most_positions:
                break
        return reached

    def _with_free_moves(self, level: list[Position]) -> list[Position]:
        for position in level:  # Which grows meanwhile.
            for shift, later in positions.free_moves(position):
                if later not in self._came_from:
                    self._came_from[later] = position, shift
                    level.append(later)
        return level


def _move_for(shift: Shift, board: Board) -> Move:
    number, destination = shift
    source, size = _place_of(number, board)
    match destination:
        case positions.TO_FOUNDATION:
            return Move(source, HOME)
        case positions.TO_CELL:
            return Move(source, cell(board.cells.index(None)))
        case positions.TO_EMPTY_COLUMN:
            return Move(source, column(board.columns.index(())), size)
    return Move(source, _place_of(destination, board)[0], size)


def _place_of(number: int, board: Board) -> tuple[Place, int]:
    """Where a card is, and how many cards move if it does."""
    card = ORDERED_DECK[number]
    for slot, pile in enumerate(board.columns):
        if card in pile:
            return column(slot), len(pile) - pile.index(card)
    return cell(board.cells.index(card)), 1
