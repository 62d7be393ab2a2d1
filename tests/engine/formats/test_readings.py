import pytest

from game.engine.deals import deal_board
from game.engine.formats.solutions import read_solution
from game.engine.replay import replay
from game.engine.variants import MEDIUM, RULE_SETS
from tests.engine.helpers import position
from tests.engine.samples import STANDARD_SOLUTION, WINNING_LOG

START = deal_board(1, MEDIUM)
WRITTEN = STANDARD_SOLUTION.split()


def judge(text, start=START, rules=MEDIUM):
    log = read_solution(text, start, rules)
    return log, *replay(start, rules, log)


def test_each_written_move_is_a_step_with_the_auto_play_that_followed():
    log, state, fault = judge(STANDARD_SOLUTION)
    assert (log, len(log), state.won, fault) == (WINNING_LOG, len(WRITTEN), True, None)


def test_an_unfinished_solution_is_read_as_far_as_it_goes():
    log, state, fault = judge(" ".join(WRITTEN[:20]))
    assert (log, state.won, fault) == (WINNING_LOG[:20], False, None)


@pytest.mark.parametrize(
    ("token", "action", "code"),
    [
        ("12", "t1-t2", "wrong_suit"),
        ("1h", "t1-f", "not_next_home"),
        ("h1", "f-t1", "foundation_is_permanent"),
        ("19", "t1-t9", "no_such_pile"),
        ("1k", "t1-c8", "no_such_pile"),
        ("12vf", "t1-t2x15", "too_few_cards"),
    ],
)
def test_an_illegal_move_ends_the_log_under_its_own_number(token, action, code):
    log, _, fault = judge(" ".join([*WRITTEN[:12], token, *WRITTEN[12:]]))
    assert log == [*WINNING_LOG[:12], action]
    assert (fault.seq, fault.error.code) == (13, code)


def test_a_run_that_fits_but_lacks_room_is_reported_as_such():
    start = position(MEDIUM, "9H 8S | TC" + "| KS" * 6, "2C 2D 2H 2S")
    log, _, fault = judge("12", start)
    assert (log, fault.error.code) == (["t1-t2x2"], "run_too_long")


@pytest.mark.parametrize(
    ("text", "log"),
    [
        ("12", ["t1-t2x2"]),
        ("12v1", ["t1-t2"]),
        ("12 14", ["t1-t2", "t1-t4"]),
        ("12 15", ["t1-t2x4", "t1-t5"]),
    ],
)
def test_a_run_into_an_empty_column_goes_by_the_cells_unless_later_moves_say_not(text, log):
    start = position(MEDIUM, "4C TH 9S 8H 7S | | | 9C | 5D | KS | KD | KH", "- 2D 2H 2S")
    assert judge(text, start)[0] == log


def test_a_king_takes_its_whole_run_into_an_empty_column():
    rules = RULE_SETS["forecell"]
    start = position(rules, "4C KH QS |" + "| 9S" * 6, "- - - -")
    assert judge("12", start, rules)[0] == ["t1-t2x2"]


def test_auto_play_before_the_first_move_is_a_step_of_its_own():
    start = position(MEDIUM, "QS KS JS" + "|" * 7, "- - - -", home=[13, 13, 13, 10])
    log, state, _ = judge("1a", start)
    assert (log, state.won) == (["t1-f", "t1-c1 t1-f c1-f"], True)


def test_raymonds_wider_auto_play_is_tried():
    # Microsoft's rule would hold QH back until both black jacks were home.
    start = position(MEDIUM, "KC QC JC QH KH | KS QS JS" + "|" * 6, "- - - -", [10, 13, 11, 10])
    log, state, _ = judge("1a", start)
    assert log[0].startswith("t1-c1 t1-f")
    assert (len(log), state.won) == (1, True)
