import secrets

import pytest

from game.engine.deals import FIRST_DEAL, LAST_DEAL, deal_board
from game.engine.referee import apply_moves
from game.engine.variants import HARD, MEDIUM, RULE_SETS
from game.solver import Budget, draw_winnable, drawing


def rig_draws(monkeypatch, *numbers):
    waiting = iter(numbers)
    monkeypatch.setattr(secrets, "randbelow", lambda _: next(waiting) - FIRST_DEAL)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_drawn_deal_comes_with_a_win(rules):
    number, outcome = draw_winnable(rules)
    assert apply_moves(deal_board(number, rules), outcome.moves, rules).is_won


@pytest.mark.parametrize(("rules", "impossible"), [(MEDIUM, 11982), (HARD, 169)])
def test_an_impossible_deal_is_never_drawn(rules, impossible, monkeypatch):
    rig_draws(monkeypatch, impossible, 1)
    assert draw_winnable(rules)[0] == 1


def test_nor_is_one_that_the_search_gave_up_on(monkeypatch):
    monkeypatch.setattr(drawing, "DRAW_BUDGET", Budget(5000))
    rig_draws(monkeypatch, 11982, 1)
    assert draw_winnable(MEDIUM)[0] == 1


def test_the_last_deal_can_be_drawn(monkeypatch):
    monkeypatch.setattr(secrets, "randbelow", lambda bound: bound - 1)
    assert draw_winnable(MEDIUM)[0] == LAST_DEAL
