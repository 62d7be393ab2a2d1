import json

import pytest

from game.engine.cards import parse_card
from game.engine.variants import RULE_SETS
from tests.engine.helpers import every_rule_set


@pytest.mark.parametrize(
    ("key", "under", "accepted"),
    [
        ("medium", "8S", {"7D", "7H"}),
        ("medium", "AS", set()),
        ("selective", "AS", {"KD", "KH"}),
        ("inverted", "8S", {"9D", "9H"}),
        ("inverted", "KS", set()),
        ("bakers-game", "8S", {"7S"}),
        ("kingcell", "8S", {"7C", "7D", "7H", "7S"}),
        ("chinese", "8H", {"7D", "7S"}),
    ],
)
def test_what_may_rest_on_a_card(key, under, accepted):
    rules = RULE_SETS[key]
    assert {str(card) for card in rules.pack if rules.stacks(card, parse_card(under))} == accepted


@pytest.mark.parametrize(
    ("key", "cells", "columns", "limit"),
    [("medium", 0, 0, 1), ("medium", 4, 2, 20), ("forecell", 2, 3, 3), ("relaxed", 0, 0, 52)],
)
def test_run_limit(key, cells, columns, limit):
    assert RULE_SETS[key].run_limit(cells, columns) == limit


@pytest.mark.parametrize(
    ("key", "size", "suits"),
    [
        ("medium", 52, "CDHS"),
        ("double", 104, "CDHS"),
        ("big", 104, "CCDDHHSS"),
        ("triple", 156, "CCCDDDHHHSSS"),
        ("chinese", 78, "DDHHSS"),
    ],
)
def test_packs_and_foundations(key, size, suits):
    rules = RULE_SETS[key]
    assert (len(rules.pack), rules.pack_size, rules.foundation_suits) == (size, size, suits)


@every_rule_set
def test_rules_survive_json(rules):
    data = json.loads(json.dumps(rules.to_json()))
    assert data == rules.to_json()
    assert RULE_SETS[data["key"]] is rules
