from itertools import product
from random import Random

from game.engine.errors import IllegalError
from game.engine.moves import HOME, Move, cell, column
from game.engine.options import exposed_cards, legal_moves, top_run
from game.engine.referee import apply_move
from game.engine.variants import MEDIUM
from tests.engine.helpers import every_rule_set, names, position, starting_points, wander


def accepted_moves(board, rules):
    places = [HOME, *map(column, range(rules.columns + 1)), *map(cell, range(rules.cells + 1))]
    sizes = range(1, max(map(len, board.columns)) + 2)
    for move in map(Move._make, product(places, places, sizes)):
        try:
            apply_move(board, move, rules)
        except IllegalError:
            continue
        yield move


@every_rule_set
def test_legal_moves_are_exactly_those_that_the_referee_accepts(rules):
    rng = Random(2)
    for start in starting_points(rules, rng):
        for board in [start, *(board for _, board in wander(start, rules, rng, 30))][::15]:
            assert sorted(legal_moves(board, rules)) == sorted(accepted_moves(board, rules))


def test_top_run_stops_at_the_first_break():
    board = position(MEDIUM, "KS QH 9H 8S 7D | 4C |")
    assert [names(top_run(pile, MEDIUM)) for pile in board.columns] == ["9H 8S 7D", "4C", ""]


def test_exposed_cards_are_those_in_cells_then_columns():
    board = position(MEDIUM, "KS QH | | 4C", "- 2D")
    assert [f"{place} {card}" for place, card in exposed_cards(board)] == [
        "c2 2D",
        "t1 QH",
        "t3 4C",
    ]
