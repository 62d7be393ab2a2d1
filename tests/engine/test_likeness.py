from itertools import permutations, product

import pytest

from game.engine.cards import KING, SUITS, Card
from game.engine.deals import deal_board
from game.engine.likeness import comes_from, fingerprints, fingerprints_within, is_near
from game.engine.variants import MEDIUM, RULE_SETS


def is_known_as(board, dealt):
    return bool(fingerprints(dealt) & fingerprints_within(board)) and comes_from(board, dealt)


@pytest.mark.parametrize("key", RULE_SETS)
def test_a_deal_is_known_with_its_columns_reordered_and_their_ends_played(key):
    dealt = deal_board(7, RULE_SETS[key])
    assert is_known_as(dealt._replace(columns=tuple(p[:-1] for p in dealt.columns[::-1])), dealt)


def test_a_deal_is_known_on_top_of_a_second_deck():
    dealt, padding = deal_board(1, MEDIUM), deal_board(2, MEDIUM)
    padded = dealt._replace(columns=tuple(map(tuple.__add__, padding.columns, dealt.columns)))
    assert is_known_as(padded, dealt)


@pytest.mark.parametrize("direction", [1, -1])
def test_a_deal_is_known_in_every_disguise(direction):
    dealt = deal_board(1, MEDIUM)
    for suits, turn in product(permutations(SUITS), range(KING)):
        swap = dict(zip(SUITS, suits, strict=True))
        columns = tuple(
            tuple(Card((direction * rank + turn) % KING + 1, swap[suit]) for rank, suit in pile)
            for pile in dealt.columns
        )
        assert is_near(dealt._replace(columns=columns), dealt)


def test_other_shuffles_are_not_mistaken_for_it():
    board = deal_board(1, MEDIUM)
    assert not any(comes_from(board, deal_board(number, MEDIUM)) for number in range(2, 1000))
