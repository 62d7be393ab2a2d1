"""Each goal as the search sees it, and the player who goes straight for it."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from game.engine.board import Board
from game.engine.cards import SUITS, Card
from game.learning.puzzles.generator import positions
from game.learning.puzzles.generator.positions import Position
from game.learning.puzzles.generator.problems import Goal

# A card that is named has at most this many of its suit to wait for.
_MOST_CARDS_AHEAD = 3


class Target(NamedTuple):
    card: Card | None
    is_met: Callable[[Position], bool]
    # How much still seems to be in the way, at a glance.
    obstacles: Callable[[Position], int]


def targets_for(goal: Goal, board: Board) -> list[Target]:
    """One for each buried card that could be named. Any other goal is one target."""
    if goal is not Goal.CARD:
        return [_TARGETS[goal]]
    return [
        Target(card, partial(_is_home, number), partial(_cards_over, number))
        for pile in board.columns
        for card in pile[:-1]
        if card.rank - 1 - len(board.foundations[SUITS.index(card.suit)]) <= _MOST_CARDS_AHEAD
        for number in [positions.number_of(card)]
    ]


def obvious_moves_fail(start: Position, target: Target, par: int, cell_count: int) -> bool:
    """Whether a player misses par who always takes the move that leaves least in the way."""

    def looks(position: Position) -> tuple[int, int, int]:
        _, cells, home = position
        return target.obstacles(_swept(position)), len(cells), -sum(home)

    position, seen = start, {start}
    for _ in range(par):
        options = [
            later
            for ready in (position, _swept(position))
            for _, later in positions.paid_moves(ready, cell_count)
            if later not in seen
        ]
        if not options:
            return True
        position = min(options, key=looks)
        seen.add(position)
    return not target.is_met(_swept(position))


def _swept(position: Position) -> Position:
    columns, cells, home = position
    return positions.settled(list(columns), cells, list(home), eager=True)


def _is_home(card: int, position: Position) -> bool:
    return position[2][card & 3] > card >> 2


def _cards_over(card: int, position: Position) -> int:
    """Those that cover it, or a lower card of its suit, and those cards themselves."""
    needed = range(card & 3, card + 1, len(SUITS))
    return sum(
        next((len(pile) - depth for depth, each in enumerate(pile) if each in needed), 0)
        for pile in position[0]
    )


def _cards_on_lower_ones(position: Position) -> int:
    return sum(card >> 2 > under >> 2 for pile in position[0] for under, card in pairwise(pile))


# Empty columns sort first.
_TARGETS = {
    Goal.COLUMN: Target(None, lambda at: not at[0][0], lambda at: min(map(len, at[0]))),
    Goal.CELLS: Target(None, lambda at: not at[1], lambda at: len(at[1])),
    # Foundation moves are free, so the search makes them, to the last.
    Goal.FINISH: Target(None, lambda at: not (at[0][-1] or at[1]), _cards_on_lower_ones),
}
