import pytest

from game.engine.deals import deal_board
from game.engine.likeness import comes_from, fingerprints, fingerprints_within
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


def test_other_shuffles_are_not_mistaken_for_it():
    board = deal_board(1, MEDIUM)
    assert not any(comes_from(board, deal_board(number, MEDIUM)) for number in range(2, 1000))
