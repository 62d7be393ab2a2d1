"""Numbered deals, the same as those of Microsoft FreeCell and FreeCell Pro."""

from collections.abc import Iterator
from functools import lru_cache

from game.engine.board import Board, Pile
from game.engine.cards import ACE, Card
from game.engine.errors import MalformedError
from game.engine.rules import Rules

FIRST_DEAL = 1
LAST_DEAL = 2**33 - 1


@lru_cache(maxsize=256)
def deal_board(number: int, rules: Rules) -> Board:
    if not FIRST_DEAL <= number <= LAST_DEAL:
        raise MalformedError(
            "deal_out_of_range", f"Deal numbers run from {FIRST_DEAL} to {LAST_DEAL:,}."
        )
    foundations = _starting_foundations(rules)
    pack = list(rules.pack)
    for pile in foundations:
        for card in pile:
            pack.remove(card)

    cards = _shuffled(pack, number)
    in_columns = len(cards) - len(rules.filled_cells)
    in_cells = dict(zip(rules.filled_cells, cards[in_columns:], strict=True))
    return Board(
        columns=tuple(
            tuple(cards[column : in_columns : rules.columns]) for column in range(rules.columns)
        ),
        cells=tuple(in_cells.get(cell) for cell in range(rules.cells)),
        foundations=foundations,
    )


def is_freshly_dealt(board: Board, rules: Rules) -> bool:
    """Whether it has the shape of a deal, whatever the order of its cards."""
    return _shape(board) == _shape(deal_board(FIRST_DEAL, rules))


def _shape(board: Board) -> tuple[list[int], int]:
    return sorted(map(len, board.columns)), board.cards_home


def _starting_foundations(rules: Rules) -> tuple[Pile, ...]:
    return tuple((Card(ACE, suit),) if rules.laps > 1 else () for suit in rules.foundation_suits)


def _shuffled(pack: list[Card], number: int) -> list[Card]:
    dealt = []
    draws = _random_numbers(number)
    while pack:
        index = next(draws) % len(pack)
        pack[index], pack[-1] = pack[-1], pack[index]
        dealt.append(pack.pop())
    return dealt


def _random_numbers(number: int) -> Iterator[int]:
    """Microsoft's generator, with FreeCell Pro's two extensions past 2^31."""
    state = number % 2**32
    while True:
        state = (214013 * state + 2531011) % 2**32
        high = state >> 16
        if number < 2**31:
            yield high & 0x7FFF
        elif number < 2**32:
            yield high | 0x8000
        else:
            yield high + 1
