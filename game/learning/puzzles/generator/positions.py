"""Classic FreeCell, with any number of cells, in a form that is quick to search.

A card is its index in the ordered deck: four times its height on a foundation, plus its suit.
Columns and cells are kept sorted, so that positions which differ only in their order are equal.
"""

from collections.abc import Iterator

from game.engine.board import Board
from game.engine.cards import ORDERED_DECK, Card
from game.engine.variants import MEDIUM

# The columns, buried card first; the cards in the cells; and how many of each suit are home.
Position = tuple[tuple[bytes, ...], bytes, tuple[int, ...]]
# The card that moves, with whatever lies on it, and the card that it goes on, or else one of these.
Shift = tuple[int, int]
TO_CELL, TO_EMPTY_COLUMN, TO_FOUNDATION = -1, -2, -3

_NUMBERS = {card: number for number, card in enumerate(ORDERED_DECK)}
# For each card, the two that it may lie on.
_HOSTS = [
    frozenset(_NUMBERS[under] for under in ORDERED_DECK if MEDIUM.stacks(card, under))
    for card in ORDERED_DECK
]
# For each suit, the two of the other colour.
_OPPOSITES = ((1, 2), (0, 3), (0, 3), (1, 2))
_ALONE = [bytes([card]) for card in range(len(ORDERED_DECK))]


def number_of(card: Card) -> int:
    return _NUMBERS[card]


def position_of(board: Board) -> Position:
    columns = [bytes(map(number_of, pile)) for pile in board.columns]
    cells = bytes(sorted(number_of(card) for card in board.cells if card))
    return settled(columns, cells, list(map(len, board.foundations)))


def settled(columns: list[bytes], cells: bytes, home: list[int], eager: bool = False) -> Position:
    """After the safe cards have gone home, or if `eager` all that can. It uses up the lists.

    Nothing can need to lie on a safe card, so no line is the longer for its going.
    """
    moved = True
    while moved:
        moved = False
        for slot, pile in enumerate(columns):
            if pile and home[pile[-1] & 3] == pile[-1] >> 2 and (eager or _is_safe(pile[-1], home)):
                columns[slot], moved = pile[:-1], True
                home[pile[-1] & 3] += 1
        for card in cells:
            if home[card & 3] == card >> 2 and (eager or _is_safe(card, home)):
                cells, moved = cells.replace(_ALONE[card], b""), True
                home[card & 3] += 1
    columns.sort()
    return tuple(columns), cells, tuple(home)


def _is_safe(card: int, home: list[int]) -> bool:
    height, (one, other) = card >> 2, _OPPOSITES[card & 3]
    return height < 2 or (home[one] >= height and home[other] >= height)


def free_moves(position: Position) -> Iterator[tuple[Shift, Position]]:
    """The cards that can go home but are not safe. Each is a choice, and costs no move."""
    columns, cells, home = position
    for card in (*(pile[-1] for pile in columns if pile), *cells):
        if home[card & 3] == card >> 2:
            higher, alone = list(home), _ALONE[card]
            higher[card & 3] += 1
            rest = [pile.removesuffix(alone) for pile in columns]
            yield (card, TO_FOUNDATION), settled(rest, cells.replace(alone, b""), higher)


def paid_moves(position: Position, cell_count: int) -> Iterator[tuple[Shift, Position]]:
    """Every other move, but those that only change the order of the columns or of the cells."""
    columns, cells, home = position
    free_cells, empty = cell_count - len(cells), columns.count(b"")
    # Empty columns sort first, so the first stands for them all.
    tops = {pile[-1]: slot for slot, pile in enumerate(columns) if pile}
    longest = (free_cells + 1) << empty

    for card in cells:
        rest, alone = cells.replace(_ALONE[card], b""), _ALONE[card]
        for host, target in _places(card, tops, empty > 0):
            piles = list(columns)
            piles[target] += alone
            piles.sort()
            yield (card, host), (tuple(piles), rest, home)

    for source in tops.values():
        pile = columns[source]
        if free_cells:
            piles = list(columns)
            piles[source] = pile[:-1]
            fuller = bytes(sorted(cells + pile[-1:]))
            yield (pile[-1], TO_CELL), _uncovered(piles, source, fuller, home)
        for size in range(1, min(longest, len(pile)) + 1):
            card = pile[-size]
            if size > 1 and card not in _HOSTS[pile[1 - size]]:
                break
            may_start_column = empty > 0 and size <= longest // 2 and size < len(pile)
            for host, target in _places(card, tops, may_start_column):
                piles = list(columns)
                piles[source], piles[target] = pile[:-size], piles[target] + pile[-size:]
                yield (card, host), _uncovered(piles, source, cells, home)


def _uncovered(columns: list[bytes], source: int, cells: bytes, home: tuple[int, ...]) -> Position:
    """After a move from that column. Only its new top card can set off any going home."""
    pile = columns[source]
    if pile and home[pile[-1] & 3] == pile[-1] >> 2:
        return settled(columns, cells, list(home))
    columns.sort()
    return tuple(columns), cells, home


def _places(card: int, tops: dict[int, int], may_start_column: bool) -> list[tuple[int, int]]:
    """Each as what the card would go on, and the index of that column."""
    places = [(host, tops[host]) for host in _HOSTS[card] if host in tops]
    return [*places, (TO_EMPTY_COLUMN, 0)] if may_start_column else places
