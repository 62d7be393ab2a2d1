from collections import Counter

import pytest

from game.engine.deals import LAST_DEAL, deal_board
from game.engine.variants import EASY, HARD, MEDIUM, RULE_SETS
from tests.engine.helpers import every_rule_set, names, refused
from tests.engine.samples import DEAL_1

# As Microsoft FreeCell and FreeCell Pro deal them.
FIRST_AND_LAST_COLUMNS = {
    1: ("JD KD 2S 4C 3S 6D 6S", "5H 3H 3C 7S 7D TC"),
    2: ("QD 4D TD 7S AH 3H AS", "5C 9C QH 8H 2H 7D"),
    24: ("4C 2C 9C 8C QS 4S 2H", "7S 6C 7D 4D 8S 9D"),
    164: ("AH AS 5S AD 5H 2S 6S", "8D 2D JC JD 4D 5C"),
    617: ("7D TD TH KD 4C 4S JD", "AH KH TC JS 2S QH"),
    1941: ("9D 6S 4D AH 5C 4H KH", "2C 8C 8S TH 2D 9C"),
    11982: ("AH 3D KD JC 6C JD KC", "JS KS 3C 7C 7S 5H"),
    32000: ("QD 3S 8C JH 3D 6H TC", "TH 6D 7H QH 8S 4S"),
    32001: ("KC 9S TH 8D 7C AS 9C", "QD 2S 7D AC 9H AD"),
    146692: ("JC 8C 9S TC 2C 5C 5D", "4S 3S 3H AH KS QD"),
    1000000: ("2D 9C KD JD 3H TC TS", "TD 4C KS 8C 8S JS"),
    1000001: ("3D AC 4D 2C 8D 7C KC", "9S QH TH 5C KD TC"),
    14720822: ("JD TS 2C JH 2H 7D KD", "6H 9C 5H AS KH 2D"),
    94717719: ("7D 2S 9H 5C 9S TS 3D", "AC 7H 7C 7S 2D KC"),
    647519280: ("2H 5D QD 9C JD TC 2D", "6S 6C 4D AD 3S KC"),
    1000000000: ("5H 4D 6S KD 7H 2D QC", "9S QS 9D TS 2H QH"),
    2147483646: ("9C 8S TS 9H 2H TH KS", "5D 7S 5C JD QD 3H"),
    2147483647: ("9S JH 7S 5S 5D 5C 7D", "4S JC 4D 9H JS KS"),
    2147483648: ("QH 3H 7D 4D TS QD 6D", "8C 9H QS JS 9D KD"),
    2147483649: ("KD 6H 4S 6C 5S KH 3S", "7H 9D 2H KC 7C 8H"),
    2147495630: ("3H JD 6H 5D 6C KC JC", "2H 7D QC 5C 2C 4H"),
    2255988055: ("TS JS 7H 5C 4C 4D JD", "2S 4H AC 8D 3C 3S"),
    2901685480: ("5S 6D 9S 5H 5D 9C QH", "8H 9D TH 2S JD 3C"),
    3000000000: ("8D TS JS TD JH JD JC", "8C AH 2H 5H 2D 5S"),
    3015622123: ("2D TC 6H 9C 9S 5H JS", "2H 4S 4C TD KH 3C"),
    4000000000: ("AD JH 4D 3S AS 2C 6S", "JS 8S 7D AC 2S 6H"),
    4260084873: ("8H 2H 8D KD AS 9D TH", "KS 5D 4S 8C JH TD"),
    4294967294: ("JC 5S TS 9H 8C TH JD", "7D 4D 4H 6H TC QD"),
    4294967295: ("JS QH TC 7S KC 3H QS", "6S 9S 3S 2S 6C 5C"),
    4294967296: ("TS 3S KC 4H 9H 3H 4D", "6D 4C QS JS 8H AC"),
    4294967297: ("JH KD 3C 6D 9D QC 4H", "5S 9H 3D 4D QD 8H"),
    4294979278: ("3S 3H 4S 5H KD QS AD", "QC AS 3D 5D 2D JH"),
    5000000000: ("9D KS 4C 2D AC KH TS", "2H 4S JH 5D 8D QS"),
    5705339228: ("QH 5D 5H TH 3S JH KH", "5C TD 8H 6C 2H KD"),
    6000000000: ("2D 2C QS 8D KD 8C 4C", "6D QC 8S TH 7D 8H"),
    6442450943: ("QC JS AC 9S KC 9H 6D", "5C 4D 4H 7S 3C QS"),
    6442450944: ("QS 6S 7H 9D 9C AH 4D", "8D 9S KH AS TD 3S"),
    6825625742: ("5H 5D 2H AS QD QS 2C", "2S 5S 8S 6D TS 2D"),
    7273316239: ("TC AS 2H 9D 9H 8D KC", "4S 9S JH 2S 6D KD"),
    7573544118: ("7C 7S AH JD 5H JS 3S", "6D 2D TC TS 2C 3H"),
    8000000000: ("AC 8H 8S QS AH AD KS", "2S 2H 4S 4C QH AS"),
    8589934590: ("9D 9C KC 9H 2S 8H 6H", "7H 4H 4S KD KS TD"),
    8589934591: ("TC 8S 8C 6C 5H 5C 9C", "7C KS 8H 3C AC 7S"),
}


@pytest.mark.parametrize("number", FIRST_AND_LAST_COLUMNS)
def test_numbered_deals_are_the_public_ones(number):
    columns = deal_board(number, MEDIUM).columns
    assert (names(columns[0]), names(columns[-1])) == FIRST_AND_LAST_COLUMNS[number]


@pytest.mark.parametrize("rules", [EASY, MEDIUM, HARD, RULE_SETS["bakers-game"]])
def test_deal_one_in_full(rules):
    assert list(map(names, deal_board(1, rules).columns)) == DEAL_1.splitlines()


@pytest.mark.parametrize(
    ("key", "cells", "first", "last"),
    [
        ("forecell", "6S 9C 2H 6H", "JD KD 2S 4C 3S 6D", "5H 3H 3C 7S 7D TC"),
        ("eight-off", "6S - 9C - 2H - 6H -", "JD KD 2S 4C 3S 6D", "5H 3H 3C 7S 7D TC"),
        ("sea-towers", "- 2H 6H -", "JD 9S JS 4D 6D", "KC QD AC 7D 9C"),
    ],
)
def test_filled_cells_get_the_last_cards(key, cells, first, last):
    board = deal_board(1, RULE_SETS[key])
    assert names(board.cells) == cells
    assert (names(board.columns[0]), names(board.columns[-1])) == (first, last)


@pytest.mark.parametrize(
    ("key", "lengths"),
    [
        ("six-by-four", [9, 9, 9, 9, 8, 8]),
        ("luckier-thirteen", [4] * 13),
        ("double", [10] * 10),
        ("big", [11] * 4 + [10] * 6),
        ("triple", [12] * 13),
        ("chinese", [8] + [7] * 10),
    ],
)
def test_cards_go_round_the_columns_from_the_left(key, lengths):
    assert list(map(len, deal_board(1, RULE_SETS[key]).columns)) == lengths


def test_double_starts_with_its_aces_home():
    assert list(map(names, deal_board(7, RULE_SETS["double"]).foundations)) == [
        "AC",
        "AD",
        "AH",
        "AS",
    ]


@every_rule_set
def test_a_deal_holds_the_whole_pack(rules):
    for number in (1, 2**31, LAST_DEAL):
        assert Counter(deal_board(number, rules).cards()) == Counter(rules.pack)


@pytest.mark.parametrize("number", [0, -1, LAST_DEAL + 1])
def test_numbers_out_of_range_are_refused(number):
    with refused("deal_out_of_range", "8,589,934,591"):
        deal_board(number, MEDIUM)
