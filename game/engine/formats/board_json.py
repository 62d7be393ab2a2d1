"""The API's board, from a source that cannot be trusted."""

from collections import defaultdict

from game.engine.board import Board, Pile
from game.engine.cards import Card
from game.engine.errors import MalformedError
from game.engine.formats.card_names import read_card
from game.engine.formats.positions import (
    require_built_foundations,
    require_count,
    require_whole_pack,
)
from game.engine.rules import Rules


def board_from_json(data: object, rules: Rules) -> Board:
    """Raises MalformedError unless `data` has a board's shape and is a position of this game."""
    places: defaultdict[Card, list[str]] = defaultdict(list)

    def card_at(name: object, place: str) -> Card:
        if not isinstance(name, str):
            raise _wrong_shape(f'Write each card of {place} as a string, such as "TD".')
        card = read_card(name, place)
        places[card].append(place)
        return card

    def pile_at(names: object, place: str) -> Pile:
        if not isinstance(names, list) or len(names) > rules.pack_size:
            raise _wrong_shape(f"Write {place} as a list of at most {rules.pack_size} cards.")
        return tuple(card_at(name, place) for name in names)

    columns = _entries(data, "column", rules.columns, rules)
    cells = _entries(data, "cell", rules.cells, rules)
    foundations = _entries(data, "foundation", len(rules.foundation_suits), rules)
    board = Board(
        tuple(pile_at(names, place) for place, names in columns.items()),
        tuple(None if name is None else card_at(name, place) for place, name in cells.items()),
        tuple(pile_at(names, place) for place, names in foundations.items()),
    )
    require_built_foundations(board, rules)
    require_whole_pack(board, rules, places)
    return board


def _entries(data: object, kind: str, count: int, rules: Rules) -> dict[str, object]:
    entries = data.get(f"{kind}s") if isinstance(data, dict) else None
    if not isinstance(entries, list):
        raise _wrong_shape('A board is an object with lists "columns", "cells" and "foundations".')
    require_count(kind, len(entries), count, rules)
    return {f"{kind} {number}": entry for number, entry in enumerate(entries, start=1)}


def _wrong_shape(message: str) -> MalformedError:
    return MalformedError("malformed_board", message)
