import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.moves import HOME, Move, cell, column, parse_move
from tests.engine.helpers import refused

places = st.just(HOME) | st.integers(0, 98).map(column) | st.integers(0, 98).map(cell)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("t3-c1", Move(column(2), cell(0))),
        ("C10-T13", Move(cell(9), column(12))),
        ("t3-f", Move(column(2), HOME)),
        ("t3-t5x4", Move(column(2), column(4), 4)),
        ("t3-t5x1", Move(column(2), column(4))),
    ],
)
def test_notation_counts_piles_from_one(text, move):
    assert parse_move(text) == move


@given(st.builds(Move, places, places, st.integers(1, 99)))
def test_round_trip(move):
    assert parse_move(str(move)) == move


@pytest.mark.parametrize("text", ["", "3a", "t0-c1", "t1-f1", "t1-t2x0", "t100-f", "t1-f\n"])
def test_other_text_is_refused(text):
    with refused("malformed_move"):
        parse_move(text)
