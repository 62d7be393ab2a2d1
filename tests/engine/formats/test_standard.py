from random import Random

import pytest

from game.engine.autoplay import finishing_moves
from game.engine.deals import deal_board
from game.engine.formats.solutions import read_solution
from game.engine.formats.standard import write_standard
from game.engine.moves import parse_move
from game.engine.variants import MEDIUM, RULE_SETS
from tests.engine.helpers import names, position, refused, scattered, wander
from tests.engine.samples import WINNING_MOVES

NARROW = [key for key, rules in RULE_SETS.items() if rules.columns <= 9]


def written(start, rules, moves):
    return write_standard(start, rules, map(parse_move, moves))


def test_every_move_is_written_ten_to_a_line():
    start = deal_board(1, MEDIUM)
    text = written(start, MEDIUM, WINNING_MOVES)
    assert text.startswith("6a 6b 6h bh 6h 7b 7c 7d 7h 3h\n32 ")
    assert read_solution(text, start, MEDIUM) == WINNING_MOVES


@pytest.mark.parametrize(
    ("move", "token"),
    [("t1-t2x11", "12vb"), ("t1-t2", "12v1"), ("t1-t3x2", "13"), ("t3-t2", "32"), ("t1-c4", "1d")],
)
def test_a_size_is_written_only_where_a_reader_could_doubt_it(move, token):
    rules = RULE_SETS["relaxed"]
    start = position(rules, "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S | | 5C" + "| AS" * 5, "- - - -")
    assert written(start, rules, [move]) == token + "\n"


def test_the_eighth_cell_is_k():
    rules = RULE_SETS["eight-off"]
    assert written(deal_board(1, rules), rules, ["t1-c8", "c7-c2"]) == "1k gb\n"


@pytest.mark.parametrize("key", NARROW)
def test_won_games_round_trip(key):
    rules, rng, games = RULE_SETS[key], Random(9), 0
    while games < 8:
        start = scattered(rules, rng, most_left=4)
        path = list(wander(start, rules, rng, 25))
        if path and (finish := finishing_moves(path[-1][1], rules)) is not None:
            moves = [move for move, _ in path] + finish
            text = write_standard(start, rules, moves)
            assert read_solution(text, start, rules) == names(moves).split()
            games += 1


@pytest.mark.parametrize("key", [key for key in RULE_SETS if key not in NARROW])
def test_wide_games_cannot_be_written(key):
    rules = RULE_SETS[key]
    with refused("no_standard_notation", rules.name):
        written(deal_board(1, rules), rules, [])


def test_an_illegal_move_cannot_be_written():
    with refused("not_next_home"):
        written(deal_board(1, MEDIUM), MEDIUM, ["t1-f"])
