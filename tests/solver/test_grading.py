import json
from dataclasses import replace
from statistics import mean

import pytest

from game.engine.deals import deal_board
from game.engine.referee import apply_moves
from game.engine.variants import EASY, HARD, MEDIUM, RULE_SETS
from game.solver import GRADES, Budget, Grading, Verdict, grade_board, prove, solve
from game.solver.cells import fewest_cells, verdicts_by_cells
from game.solver.grading import grade_winnable
from game.solver.scales import CALIBRATION_FILE, Scale, scale_for
from tests.solver import known_verdicts as known


def graded(number, rules=MEDIUM):
    return grade_board(deal_board(number, rules), rules)


def test_fewest_cells_agrees_with_the_published_lists():
    assert {graded(number).fewest_cells for number in known.WINNABLE_WITH_NO_CELLS[:5]} == {0}
    assert {graded(number).fewest_cells for number in known.IMPOSSIBLE_WITH_THREE_CELLS[:5]} == {4}


@pytest.mark.parametrize("key", ["medium", "bakers-game", "six-by-four"])
def test_the_fewest_cells_win_and_one_fewer_cannot(key):
    for number in (1, 2, 3):
        fewest = graded(number, RULE_SETS[key]).fewest_cells
        enough, too_few = (replace(RULE_SETS[key], cells=cells) for cells in (fewest, fewest - 1))
        assert solve(deal_board(number, enough), enough).moves
        assert prove(deal_board(number, too_few), too_few).verdict is Verdict.IMPOSSIBLE


def test_an_impossible_deal_is_the_hardest_and_says_what_would_win_it():
    assert graded(11982) == Grading(fewest_cells=5, hardness=100, grade=10)
    assert graded(169, HARD) == Grading(fewest_cells=4, hardness=100, grade=10)
    assert graded(169, EASY).hardness < 100


def test_fewest_cells_is_null_when_a_search_runs_out():
    verdicts = verdicts_by_cells(deal_board(1, MEDIUM), MEDIUM, Budget(positions=1000))
    assert (verdicts[3], verdicts[2]) == (Verdict.WINNABLE, Verdict.UNKNOWN)
    assert fewest_cells(verdicts) is None


def test_a_card_that_is_dealt_to_a_cell_needs_that_cell():
    eight_off = RULE_SETS["eight-off"]
    board = deal_board(1, eight_off)
    ending = apply_moves(board, solve(board, eight_off).moves[:-1], eight_off)
    held = sum(card is not None for card in ending.cells)
    assert grade_board(ending, eight_off) == Grading(held, hardness=0, grade=1)
    assert min(verdicts_by_cells(deal_board(1, RULE_SETS["forecell"]), RULE_SETS["forecell"])) == 4


def test_the_scale_is_still_that_of_the_deals():
    """If this fails after a change to the solver, run `python -m benchmarks.solver.calibrate`."""
    sample = [graded(number) for number in range(1, 61)]
    assert {each.grade for each in sample} == set(GRADES)
    assert 40 < mean(each.hardness for each in sample) < 60
    assert all(each.grade == each.hardness // 10 + 1 for each in sample)


def test_the_order_of_the_columns_changes_nothing():
    board = deal_board(617, MEDIUM)
    assert grade_board(board._replace(columns=board.columns[::-1]), MEDIUM) == graded(617)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_rule_set_has_ten_grades_and_draws_by_the_one_that_is_stored(rules):
    tenths = scale_for(rules).marks[::5]
    assert len(set(tenths)) == len(GRADES) + 1
    number = next(n for n in range(1, 40) if graded(n, rules).hardness < 100)
    assert grade_winnable(deal_board(number, rules), rules) == graded(number, rules).grade


def test_only_rule_sets_are_calibrated():
    assert list(json.loads(CALIBRATION_FILE.read_bytes())) == list(RULE_SETS)


@pytest.mark.parametrize(("sign", "share"), [(0, 0), (1, 0), (1.5, 0.25), (3, 0.75), (9, 1)])
def test_a_share_is_read_between_the_marks(sign, share):
    assert Scale(weights=[2], marks=[2, 4, 8]).share_easier([sign]) == share
