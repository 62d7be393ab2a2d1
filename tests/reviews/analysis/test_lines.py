from game.engine.moves import parse_move
from game.engine.referee import apply_move, apply_moves
from game.engine.variants import MEDIUM
from game.reviews.analysis.lines import follow, intents_of, way_back
from tests.engine.samples import WINNING_MOVES
from tests.reviews.games import START

LINE = tuple(map(parse_move, WINNING_MOVES))
INTENTS = intents_of(LINE, START, MEDIUM)


def after(text, board=START):
    return apply_moves(board, map(parse_move, text.split()), MEDIUM)


def test_a_line_carries_over_to_its_own_moves_made_in_another_order_and_other_cells():
    board = after("t7-c4")

    carried = follow(INTENTS, after("t6-c3"), MEDIUM)
    assert len(carried) == len(LINE) - 1
    assert apply_moves(after("t6-c3"), carried, MEDIUM).is_won
    assert len(follow(INTENTS, board, MEDIUM)) == len(LINE) - 1


def test_a_line_that_no_longer_wins_is_dropped():
    assert follow(INTENTS, after("t1-c1 t2-c2 t3-c3 t4-c4"), MEDIUM) is None


def test_only_a_move_that_the_rules_can_reverse_has_a_way_back():
    parked, moved = after("t1-c1"), parse_move("c1-c2")

    assert way_back((parse_move("t1-c1"),), START, parked, MEDIUM) is None
    assert way_back((moved,), parked, apply_move(parked, moved, MEDIUM), MEDIUM) == (
        parse_move("c2-c1"),
    )
