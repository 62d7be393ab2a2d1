import pytest

from game.engine.moves import parse_move
from game.engine.referee import apply_move
from game.engine.variants import MEDIUM, RULE_SETS
from tests.engine.helpers import names, position, refused

BOARD = position(MEDIUM, "KS 9H 8S | TC | 9C | AD | | 5D 9D", "7H -")
RUN_OF_SEVEN = "QH JS TH 9S 8H 7S 6H"


def play(board, move, rules=MEDIUM):
    return apply_move(board, parse_move(move), rules)


@pytest.mark.parametrize(
    ("move", "columns", "cells", "home"),
    [
        ("t1-c2", "KS 9H | TC | 9C | AD | | 5D 9D", "7H 8S", None),
        ("c1-t1", "KS 9H 8S 7H | TC | 9C | AD | | 5D 9D", "- -", None),
        ("c1-c2", "KS 9H 8S | TC | 9C | AD | | 5D 9D", "- 7H", None),
        ("t1-t2x2", "KS | TC 9H 8S | 9C | AD | | 5D 9D", "7H -", None),
        ("t1-t5", "KS 9H | TC | 9C | AD | 8S | 5D 9D", "7H -", None),
        ("t4-f", "KS 9H 8S | TC | 9C | | | 5D 9D", "7H -", [0, 1, 0, 0]),
    ],
)
def test_legal_moves(move, columns, cells, home):
    assert play(BOARD, move) == position(MEDIUM, columns, cells, home)


@pytest.mark.parametrize(
    ("move", "code", "phrase"),
    [
        ("t7-c2", "no_such_pile", "no column 7"),
        ("t1-c3", "no_such_pile", "no cell 3"),
        ("f-t5", "foundation_is_permanent", "stays"),
        ("t5-c2", "empty_source", "Column 5"),
        ("c2-t5", "empty_source", "Cell 2"),
        ("t2-t5x2", "too_few_cards", "Column 2"),
        ("c1-t5x2", "too_few_cards", "Cell 1"),
        ("t6-t5x2", "not_a_run", "9D does not follow 5D"),
        ("t1-t1", "same_pile", "8S"),
        ("t1-c2x2", "one_card_only", "one card"),
        ("t1-fx2", "one_card_only", "one card"),
        ("t1-t2", "wrong_rank", "8S cannot go on TC: it must be one rank lower"),
        ("t1-t3", "wrong_suit", "colours must alternate"),
        ("t1-c1", "cell_occupied", "7H"),
        ("t1-f", "not_next_home", "AS comes next"),
    ],
)
def test_each_broken_rule_is_named(move, code, phrase):
    with refused(code, phrase):
        play(BOARD, move)


@pytest.mark.parametrize(
    ("key", "columns", "code", "phrase"),
    [
        ("inverted", "7H | 8S", "wrong_rank", "one rank higher"),
        ("bakers-game", "7H | 8S", "wrong_suit", "must be the same"),
        ("chinese", "7S | 8S", "wrong_suit", "must differ"),
        ("kingcell", "QS |", "kings_only", "not QS"),
    ],
)
def test_refusals_speak_of_the_variant_in_play(key, columns, code, phrase):
    with refused(code, phrase):
        play(position(RULE_SETS[key], columns), "t1-t2", RULE_SETS[key])


def test_two_cells_and_a_column_move_six_cards_onto_a_card():
    board = position(MEDIUM, f"{RUN_OF_SEVEN} | QD | KC |", "- - 2C 2D")
    assert names(play(board, "t1-t2x6").columns[1]) == "QD JS TH 9S 8H 7S 6H"
    with refused("run_too_long", "only 6"):
        play(board, "t1-t3x7")


def test_two_cells_move_only_three_cards_into_the_empty_column():
    board = position(MEDIUM, f"{RUN_OF_SEVEN} |", "- - 2C 2D")
    assert names(play(board, "t1-t2x3").columns[1]) == "8H 7S 6H"
    with refused("run_too_long", "only 3"):
        play(board, "t1-t2x4")


@pytest.mark.parametrize(
    ("key", "cells", "remedy"),
    [
        ("medium", "2C 2D 2H 2S", "Empty a cell or a column to"),
        ("forecell", "2C 2D 2H 2S", "Empty a cell to"),
        ("luckier-thirteen", "", "Empty a column to"),
    ],
)
def test_a_run_without_room_is_refused_with_what_would_allow_it(key, cells, remedy):
    with refused("run_too_long", "2 cards", remedy):
        play(position(RULE_SETS[key], "9H 8S | TC", cells), "t1-t2x2", RULE_SETS[key])


def test_empty_columns_carry_nothing_where_only_kings_fill_them():
    rules = RULE_SETS["forecell"]
    with refused("run_too_long", "only 1"):
        play(position(rules, "9H 8S | TC | |", "2C"), "t1-t2x2", rules)


def test_relaxed_moves_any_run_without_room():
    rules = RULE_SETS["relaxed"]
    after = play(position(rules, f"{RUN_OF_SEVEN} | KC", "2C"), "t1-t2x7", rules)
    assert names(after.columns[1]) == f"KC {RUN_OF_SEVEN}"
