"""Makes a move, or says which rule it breaks and what would allow it."""

from collections.abc import Iterable
from itertools import pairwise
from typing import TypeVar

from game.engine.board import Board, Pile
from game.engine.cards import KING, Card
from game.engine.errors import IllegalError
from game.engine.foundations import foundation_for, wanted_cards
from game.engine.moves import Area, Move, Place
from game.engine.rules import Build, Rules

Item = TypeVar("Item")

_SUIT_RULES = {
    Build.ALTERNATE_COLOURS: "colours must alternate",
    Build.SAME_SUIT: "the suit must be the same",
    Build.OTHER_SUIT: "the suit must differ",
}


# An enum's members are slow to look up, and every replay and review comes through here.
_COLUMN, _CELL, _FOUNDATION = Area.COLUMN, Area.CELL, Area.FOUNDATION


def apply_move(board: Board, move: Move, rules: Rules) -> Board:
    """The position after `move`. Raises IllegalError, whose code names the broken rule."""
    source, target, size = move
    _require_pile(board, source)
    _require_pile(board, target)
    cards = _moving_cards(board, move, rules)
    if source == target:
        raise IllegalError("same_pile", f"{cards[0]} is already there.")
    if size > 1 and target.area is not _COLUMN:
        raise IllegalError("one_card_only", "Cells and foundations take one card at a time.")

    columns, cells, foundations = board
    if target.area is _COLUMN:
        _require_room(board, cards, target.slot, rules)
        columns = _replaced(columns, target.slot, columns[target.slot] + cards)
    elif target.area is _CELL:
        if held := cells[target.slot]:
            raise IllegalError("cell_occupied", f"Cell {target.slot + 1} already holds {held}.")
        cells = _replaced(cells, target.slot, cards[0])
    else:
        index = _accepting_foundation(board, cards[0], rules)
        foundations = _replaced(foundations, index, foundations[index] + cards)

    if source.area is _CELL:
        cells = _replaced(cells, source.slot, None)
    else:
        columns = _replaced(columns, source.slot, columns[source.slot][:-size])
    return Board(columns, cells, foundations)


def apply_moves(board: Board, moves: Iterable[Move], rules: Rules) -> Board:
    for move in moves:
        board = apply_move(board, move, rules)
    return board


def run_limit(board: Board, target_column: int, rules: Rules) -> int:
    """The most cards that can move to that column as one run."""
    spare_columns = board.columns.count(()) - (not board.columns[target_column])
    return rules.run_limit(board.cells.count(None), spare_columns)


def _require_pile(board: Board, place: Place) -> None:
    if place.area is _FOUNDATION:
        return
    name, piles = ("column", board.columns) if place.area is _COLUMN else ("cell", board.cells)
    if place.slot >= len(piles):
        raise IllegalError(
            "no_such_pile", f"There is no {name} {place.slot + 1}: this game has {len(piles)}."
        )


def _moving_cards(board: Board, move: Move, rules: Rules) -> Pile:
    area, slot = move.source
    if area is _FOUNDATION:
        raise IllegalError("foundation_is_permanent", "A card on a foundation stays there.")
    if area is _COLUMN:
        name, pile = "Column", board.columns[slot]
    else:
        held = board.cells[slot]
        name, pile = "Cell", (held,) if held else ()

    if not pile:
        raise IllegalError("empty_source", f"{name} {slot + 1} is empty.")
    if move.size > len(pile):
        raise IllegalError("too_few_cards", f"{name} {slot + 1} does not hold {move.size} cards.")
    cards = pile[-move.size :]
    for under, card in pairwise(cards):
        if not rules.stacks(card, under):
            raise IllegalError(
                "not_a_run", f"Those cards are not a run: {card} does not follow {under}."
            )
    return cards


def _require_room(board: Board, cards: Pile, slot: int, rules: Rules) -> None:
    pile, head = board.columns[slot], cards[0]
    if pile:
        _require_stacking(head, pile[-1], rules)
    elif rules.kings_only and head.rank != KING:
        raise IllegalError("kings_only", f"Only a king may fill an empty column, not {head}.")

    if len(cards) > 1 and len(cards) > (limit := run_limit(board, slot, rules)):
        remedy = "Empty a cell" if rules.cells else "Empty a column"
        if rules.cells and not rules.kings_only:
            remedy += " or a column"
        raise IllegalError(
            "run_too_long",
            f"That run has {len(cards)} cards, and only {limit} can move there now. "
            f"{remedy} to move more.",
        )


def _require_stacking(card: Card, under: Card, rules: Rules) -> None:
    if not rules.ranks_follow(card, under):
        direction = "higher" if rules.inverted else "lower"
        raise IllegalError(
            "wrong_rank", f"{card} cannot go on {under}: it must be one rank {direction}."
        )
    if not rules.suits_follow(card, under):
        raise IllegalError(
            "wrong_suit", f"{card} cannot go on {under}: {_SUIT_RULES[rules.build]}."
        )


def _accepting_foundation(board: Board, card: Card, rules: Rules) -> int:
    index = foundation_for(card, board, rules)
    if index is None:
        wanted = next(c for c in wanted_cards(board, rules) if c and c.suit == card.suit)
        raise IllegalError("not_next_home", f"{card} cannot go home yet: {wanted} comes next.")
    return index


def _replaced(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
