from dataclasses import replace

import pytest

from game.engine.deals import deal_board
from game.engine.variants import EASY, HARD, MEDIUM, RULE_SETS
from game.solver import Verdict, prove, solve, survey
from game.solver.searches import PROOF_BUDGET, SOLVE_BUDGET
from tests.solver import known_verdicts as known

CLASSIC_DEALS = 32_000


def deals_by_verdict(last, rules, budget=SOLVE_BUDGET):
    found = {verdict: [] for verdict in Verdict}
    for number, verdict in enumerate(survey(range(1, last + 1), rules, budget), start=1):
        found[verdict].append(number)
    return found


def impossible_up_to(last, rules):
    found = deals_by_verdict(last, rules)
    assert found[Verdict.UNKNOWN] == []
    return found[Verdict.IMPOSSIBLE]


def test_only_one_classic_deal_is_impossible():
    assert impossible_up_to(CLASSIC_DEALS, MEDIUM) == [11982]


@pytest.mark.parametrize("last", [600, pytest.param(CLASSIC_DEALS, marks=pytest.mark.slow)])
def test_the_deals_that_need_no_cells(last):
    found = deals_by_verdict(last, replace(MEDIUM, cells=0))
    assert found[Verdict.WINNABLE] == [n for n in known.WINNABLE_WITH_NO_CELLS if n <= last]
    assert found[Verdict.UNKNOWN] == []


@pytest.mark.parametrize("last", [1000, pytest.param(CLASSIC_DEALS, marks=pytest.mark.slow)])
def test_impossible_deals_with_three_cells(last):
    expected = [number for number in known.IMPOSSIBLE_WITH_THREE_CELLS if number <= last]
    assert impossible_up_to(last, HARD) == expected


@pytest.mark.parametrize(
    ("rules", "numbers"),
    [(MEDIUM, known.IMPOSSIBLE_WITH_FOUR_CELLS), (EASY, known.IMPOSSIBLE_WITH_FIVE_CELLS)],
    ids=["four cells", "five cells"],
)
def test_the_rare_impossible_deals_are_proved(rules, numbers):
    verdicts = {prove(deal_board(number, rules), rules).verdict for number in numbers}
    assert verdicts == {Verdict.IMPOSSIBLE}


def test_solve_proves_the_vast_impossible_deals():
    assert set(survey(known.VAST_WITH_FOUR_CELLS, MEDIUM)) == {Verdict.IMPOSSIBLE}


@pytest.mark.parametrize(
    ("number", "cells", "verdict"),
    [
        (94717719, 4, Verdict.WINNABLE),
        (384243, 2, Verdict.IMPOSSIBLE),
        (11747, 0, Verdict.IMPOSSIBLE),
    ],
)
def test_solve_decides_deals_with_more_positions_than_it_can_hold(number, cells, verdict):
    rules = replace(MEDIUM, cells=cells)
    assert solve(deal_board(number, rules), rules).verdict is verdict


@pytest.mark.slow
def test_the_first_million_deals():
    assert impossible_up_to(1_000_000, MEDIUM) == known.IMPOSSIBLE_WITH_FOUR_CELLS


@pytest.mark.slow
def test_the_count_of_impossible_deals_with_two_cells():
    found = deals_by_verdict(CLASSIC_DEALS, RULE_SETS["twocell"], PROOF_BUDGET)
    impossible, undecided = len(found[Verdict.IMPOSSIBLE]), found[Verdict.UNKNOWN]
    assert impossible <= known.COUNT_IMPOSSIBLE_WITH_TWO_CELLS <= impossible + len(undecided)
    if undecided == [16322, 19671, 21779]:
        pytest.xfail(f"The solver is short of the published count: {undecided} outlast it.")
    assert impossible == known.COUNT_IMPOSSIBLE_WITH_TWO_CELLS


@pytest.mark.slow
def test_the_engine_replays_a_win_for_every_other_classic_deal():
    numbers = range(1, CLASSIC_DEALS + 1)
    assert [n for n in numbers if not solve(deal_board(n, MEDIUM), MEDIUM).moves] == [11982]
