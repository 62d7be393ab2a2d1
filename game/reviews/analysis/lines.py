"""Carries a winning line over to a nearby position, which is far cheaper than a search."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from game.engine.board import Board
from game.engine.cards import Card
from game.engine.errors import IllegalError
from game.engine.moves import HOME, Area, Move, Place, cell, column
from game.engine.reasons.lines import play_out
from game.engine.referee import apply_move
from game.engine.rules import Rules

Line = tuple[Move, ...]


class Intent(NamedTuple):
    """What a move does to the cards, whichever piles they happen to be in."""

    card: Card
    area: Area
    # The card that it lands on, in a column that is not empty.
    onto: Card | None


def intents_of(line: Iterable[Move], board: Board, rules: Rules) -> list[Intent]:
    return [
        Intent(played.card, played.move.target.area, played.onto)
        for played in play_out(line, board, rules)
    ]


def follow(intents: Sequence[Intent], board: Board, rules: Rules) -> Line | None:
    """Moves that win from `board` by doing what can still be done of `intents`, if that wins."""
    line = []
    for intent in intents:
        for move in _ways(intent, board):
            try:
                board = apply_move(board, move, rules)
            except IllegalError:
                continue
            line.append(move)
            break
    return tuple(line) if board.is_won else None


def _ways(intent: Intent, board: Board) -> Iterator[Move]:
    """With several decks there is more than one. There is none if the card is already there."""
    card, area, onto = intent
    for target in _targets(intent, board):
        if area is not Area.CELL and card in board.cells:
            yield Move(cell(board.cells.index(card)), target)
        for slot, pile in enumerate(board.columns):
            if card in pile:
                size = pile[::-1].index(card) + 1
                fills_its_column = area is Area.COLUMN and onto is None and size == len(pile)
                if not fills_its_column:
                    yield Move(column(slot), target, size)


def _targets(intent: Intent, board: Board) -> list[Place]:
    if intent.area is Area.FOUNDATION:
        return [HOME]
    if intent.area is Area.CELL:
        return [cell(board.cells.index(None))] if None in board.cells else []
    top = (intent.onto,) if intent.onto else ()
    return [column(slot) for slot, pile in enumerate(board.columns) if pile[-1:] == top]


def way_back(step: Line, before: Board, after: Board, rules: Rules) -> Line | None:
    """The move that reverses a step, if the rules allow one."""
    if len(step) > 1:
        return None
    source, target, size = step[0]
    back = Move(target, source, size)
    try:
        return (back,) if apply_move(after, back, rules) == before else None
    except IllegalError:
        return None
