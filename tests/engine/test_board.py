import json
from random import Random

from game.engine.board import Board
from game.engine.variants import MEDIUM
from tests.engine.helpers import every_rule_set, position, starting_points


def test_json_lists_piles_from_the_buried_card_up():
    board = position(MEDIUM, "KS 4H |", "- TD", home=[2, 0, 1, 0])
    assert board.to_json() == {
        "columns": [["KS", "4H"], []],
        "cells": [None, "TD"],
        "foundations": [["AC", "2C"], [], ["AH"], []],
    }
    assert board.cards_home == 3


def test_a_game_is_won_only_when_columns_and_cells_are_empty():
    assert position(MEDIUM, "|", "- -").is_won
    assert not position(MEDIUM, "|", "- KS").is_won
    assert not position(MEDIUM, "| KS", "- -").is_won


@every_rule_set
def test_json_round_trip(rules):
    for board in starting_points(rules, Random(1)):
        assert Board.from_json(json.loads(json.dumps(board.to_json()))) == board
