import pytest

from game.engine.deals import deal_board
from game.engine.replay import replay
from game.engine.variants import MEDIUM
from tests.engine.samples import WINNING_LOG

START = deal_board(1, MEDIUM)


def test_a_winning_log_has_no_fault():
    state, fault = replay(START, MEDIUM, WINNING_LOG)
    assert (state.won, state.board.cards_home, fault) == (True, 52, None)


@pytest.mark.parametrize(
    ("action", "code"),
    [("t2-c1", "cell_occupied"), ("t2-c2 t2-f", "not_next_home"), ("jump", "malformed_move")],
)
def test_replay_stops_before_the_first_fault(action, code):
    state, fault = replay(START, MEDIUM, ["t1-c1", action, "t3-c3"])
    assert state == replay(START, MEDIUM, ["t1-c1"]).state
    assert (fault.seq, fault.action, fault.error.code) == (2, action, code)


def test_a_fault_names_the_move_and_the_reason():
    fault = replay(START, MEDIUM, ["t1-c1", "t2-c1"]).fault
    assert str(fault) == "Move 2 (t2-c1): Cell 1 already holds 6S."
