import pytest

from game.engine.cards import parse_card
from game.engine.foundations import base_rank, foundation_for, wanted_cards
from game.engine.variants import RULE_SETS
from tests.engine.helpers import names, position


@pytest.mark.parametrize(
    ("key", "home", "base", "wanted"),
    [
        ("medium", [0, 1, 12, 13], None, "AC 2D KH -"),
        ("inverted", [0, 1, 12, 13], None, "KC QD AH -"),
        ("double", [1, 13, 25, 26], None, "2C AD KH -"),
        ("selective", [0, 2, 12, 13], 12, "QC AD JH -"),
        ("selective", [0, 0, 0, 0], None, "- - - -"),
    ],
)
def test_the_card_that_each_foundation_takes_next(key, home, base, wanted):
    rules = RULE_SETS[key]
    assert names(wanted_cards(position(rules, "", home=home, base=base), rules)) == wanted


def test_any_card_may_set_the_base_rank_once():
    rules = RULE_SETS["selective"]
    fresh = position(rules, "")
    assert base_rank(fresh, rules) is None
    assert foundation_for(parse_card("9H"), fresh, rules) == 2

    begun = position(rules, "", home=[0, 0, 1, 0], base=9)
    assert base_rank(begun, rules) == 9
    assert foundation_for(parse_card("9S"), begun, rules) == 3
    assert foundation_for(parse_card("AS"), begun, rules) is None


def test_the_first_of_twin_foundations_that_accepts_a_card_takes_it():
    rules = RULE_SETS["big"]
    board = position(rules, "", home=[13, 0, 1, 1, 2, 1, 0, 0])
    found = [foundation_for(parse_card(name), board, rules) for name in ("AC", "2D", "2H", "2S")]
    assert found == [1, 2, 5, None]
