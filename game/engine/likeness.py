"""Knows one shuffle in another board: part played, under other rules, or in disguise.

A disguise leaves the game as it was to a solver. It reorders the columns, swaps the suits, mirrors
the ranks as `inverted` does, or turns them round as `selective` does.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain, combinations, pairwise, permutations, product

from game.engine.board import Board, Pile
from game.engine.cards import KING, ORDERED_DECK, SUITS, Card

# Two shuffles of one deck share 0.7 stacked pairs on average, and 11 about once in three billion.
_PAIRS_BEYOND_CHANCE = 8
_POSSIBLE_PAIRS = len(ORDERED_DECK) ** 2
# A fingerprint is of two short stretches or one long one. Either is rare enough to look up.
_SHORT, _LONG = 3, 5
_SAME_POSITION_SHARE = 0.75
_SUIT_SWAPS = [str.maketrans(SUITS, "".join(order)) for order in permutations(SUITS)]

# A card, and the one that lies on it.
_Pair = tuple[Card, Card]
# What a disguise leaves of a pair: the step between its ranks, and whether its suits are the same.
_Shape = tuple[int, bool]


def fingerprints(dealt: Board) -> set[int]:
    """Numbers that no disguise changes, taken from the buried cards, which are moved last."""
    short, long = ([pile[:size] for pile in dealt.columns] for size in (_SHORT, _LONG))
    return _fingerprints(short, [stretch for stretch in long if len(stretch) == _LONG])


@lru_cache(maxsize=32)
def fingerprints_within(board: Board) -> frozenset[int]:
    """Those of any deal that the board may come from, even with other cards put underneath."""
    return frozenset(_fingerprints(_stretches(board, _SHORT), _stretches(board, _LONG)))


@lru_cache(maxsize=256)
def comes_from(board: Board, dealt: Board) -> bool:
    ours, theirs = _stacked_pairs(board), _stacked_pairs(dealt)
    by_chance = len(ours) * len(theirs) / _POSSIBLE_PAIRS
    return _most_shared(ours, theirs) >= _PAIRS_BEYOND_CHANCE + 4 * by_chance


def is_near(board: Board, position: Board) -> bool:
    """Within a few moves of each other. Any two late positions have some runs in common."""
    ours, theirs = _stacked_pairs(board), _stacked_pairs(position)
    return _most_shared(ours, theirs) >= _SAME_POSITION_SHARE * max(len(ours), len(theirs))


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


def _stacked_pairs(board: Board) -> frozenset[_Pair]:
    return frozenset(chain.from_iterable(map(pairwise, board.columns)))


def _most_shared(ours: frozenset[_Pair], theirs: frozenset[_Pair]) -> int:
    """In any one disguise. Each two pairs of one shape vote for those that make them the same."""
    by_shape = _by_shape(ours)
    votes: list[int] = []
    for under, card in theirs:
        rank, suits = under.rank, under.suit + card.suit
        for direction, our_rank, our_suits in by_shape.get(_shape(under, card), ()):
            votes += _disguises(direction, (rank - our_rank) % KING, our_suits, suits)
    return max(Counter(votes).values(), default=0)


@lru_cache(maxsize=16)
def _by_shape(pairs: frozenset[_Pair]) -> dict[_Shape, list[tuple[int, int, str]]]:
    """Each pair as it is and mirrored: its direction, its lower card's rank, and its suits."""
    found = defaultdict(list)
    for direction, (under, card) in product((1, -1), pairs):
        seen = (direction, direction * under.rank, under.suit + card.suit)
        found[_shape(under, card, direction)].append(seen)
    return found


def _shape(under: Card, card: Card, direction: int = 1) -> _Shape:
    return direction * (card.rank - under.rank) % KING, under.suit == card.suit


@cache
def _disguises(direction: int, turn: int, suits: str, become: str) -> list[int]:
    """A number for each disguise that does that to the ranks, and swaps the suits so."""
    first = (2 * turn + (direction < 0)) * len(_SUIT_SWAPS)
    swaps = enumerate(_SUIT_SWAPS, start=first)
    return [number for number, swap in swaps if suits.translate(swap) == become]
