"""Knows one shuffle in another board: part played, under other rules, or in disguise.

A disguise leaves the game as it was to a solver. It reorders the columns, swaps the suits, mirrors
the ranks as `inverted` does, or turns them round as `selective` does.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, pairwise, permutations, product

from game.engine.board import Board, Pile
from game.engine.cards import KING, ORDERED_DECK, SUITS, Card

# Two shuffles of one deck share 0.7 stacked pairs on average, and 11 about once in three billion.
_PAIRS_BEYOND_CHANCE = 8
_PLACES = {card: place for place, card in enumerate(ORDERED_DECK)}
_POSSIBLE_PAIRS = len(ORDERED_DECK) ** 2
# A fingerprint is of two short stretches or one long one. Either is rare enough to look up.
_SHORT, _LONG = 3, 5
_SAME_POSITION_SHARE = 0.75


def fingerprints(dealt: Board) -> set[int]:
    """Numbers that no disguise changes, taken from the buried cards, which are moved last."""
    short, long = ([pile[:size] for pile in dealt.columns] for size in (_SHORT, _LONG))
    return _fingerprints(short, [stretch for stretch in long if len(stretch) == _LONG])


@lru_cache(maxsize=32)
def fingerprints_within(board: Board) -> frozenset[int]:
    """Those of any deal that the board may come from, even with other cards put underneath."""
    return frozenset(_fingerprints(_stretches(board, _SHORT), _stretches(board, _LONG)))


def comes_from(board: Board, dealt: Board) -> bool:
    by_chance = _pair_count(board) * _pair_count(dealt) / _POSSIBLE_PAIRS
    return _most_shared(board, dealt) >= _PAIRS_BEYOND_CHANCE + 4 * by_chance


def is_near(board: Board, position: Board) -> bool:
    """Within a few moves of each other. Any two late positions have some runs in common."""
    most = max(_pair_count(board), _pair_count(position))
    return _most_shared(board, position) >= _SAME_POSITION_SHARE * most


def _stretches(board: Board, size: int) -> list[Pile]:
    return [pile[at : at + size] for pile in board.columns for at in range(len(pile) - size + 1)]


def _fingerprints(short: Iterable[Pile], long: Iterable[Pile]) -> set[int]:
    twos = (min(_undisguised(a + b), _undisguised(b + a)) for a, b in combinations(short, 2))
    return {*twos, *map(_undisguised, long)}


def _undisguised(cards: Pile) -> int:
    """Counts ranks from the first card's, in the lower direction, and suits as they appear."""
    suits = list(dict.fromkeys(card.suit for card in cards))
    up = down = 1
    for rank, suit in cards:
        step, place = rank - cards[0].rank, suits.index(suit)
        up = (up * KING + step % KING) * len(SUITS) + place
        down = (down * KING + -step % KING) * len(SUITS) + place
    return min(up, down)


def _stacked_pairs(board: Board, places: dict[Card, int] = _PLACES) -> int:
    """A bit for each two cards of which one lies on the other."""
    stacked = (pair for pile in board.columns for pair in pairwise(pile))
    return sum({1 << places[under] * len(places) + places[card] for under, card in stacked})


def _pair_count(board: Board) -> int:
    return _stacked_pairs(board).bit_count()


def _most_shared(board: Board, other: Board) -> int:
    other_pairs = _stacked_pairs(other)
    return max((pairs & other_pairs).bit_count() for pairs in _in_every_disguise(board))


@lru_cache(maxsize=16)
def _in_every_disguise(board: Board) -> list[int]:
    return [_stacked_pairs(board, places) for places in _disguises()]


def _disguises() -> Iterator[dict[Card, int]]:
    for suits, direction, turn in product(permutations(SUITS), (1, -1), range(KING)):
        yield {
            card: (direction * card.rank + turn) % KING * len(suits) + suits.index(card.suit)
            for card in ORDERED_DECK
        }
