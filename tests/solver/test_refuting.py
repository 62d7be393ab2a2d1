"""The search of sketches alone, against best-first, which tells all positions apart."""

import numpy as np
import pytest

from game.engine.cards import ACE
from game.engine.deals import deal_board
from game.engine.foundations import base_rank
from game.engine.referee import apply_move
from game.engine.variants import RULE_SETS
from game.solver import Verdict
from game.solver.attempts import verdict_of
from game.solver.encoding import EncodedBoard, fitted_games
from game.solver.kernel.turns import TURN, Plan, search_in_turns
from game.solver.kernel.workspace import new_workspace
from game.solver.outcomes import MEGABYTE
from game.solver.plans import Turn, has_sketches
from game.solver.searches import solve
from tests.solver.test_against_fc_solve import with_cells

QUOTA = 10_000
PLAIN = Turn(QUOTA)
REFUTING = Turn(QUOTA, refutes=True)
SKETCHED = {key: rules for key, rules in RULE_SETS.items() if has_sketches(rules)}


def verdict(turn, board, rules):
    plan = Plan(fitted_games(rules, "fast"), np.array([turn], TURN), turn.quota)
    space = new_workspace(plan.games[0], turn.quota, 3 * MEGABYTE)
    start = EncodedBoard(board, rules, base_rank(board, rules) or ACE).supports
    return verdict_of(search_in_turns(space, plan, start))


def tightest_win(number, rules):
    """The deal with the fewest cells that win it, and the deals with fewer that are lost."""
    lost = []
    for cells in range(rules.cells + 1):
        game = with_cells(deal_board(number, rules), rules, cells)
        found = verdict(PLAIN, *game)
        if found is Verdict.WINNABLE:
            return game, lost
        if found is Verdict.IMPOSSIBLE:
            lost.append(game)
    return None, lost


@pytest.mark.parametrize("deals", [12, pytest.param(300, marks=pytest.mark.slow)])
@pytest.mark.parametrize("rules", SKETCHED.values(), ids=SKETCHED)
def test_sketches_refute_most_lost_deals_and_none_that_can_just_be_won(rules, deals):
    games = [tightest_win(number, rules) for number in range(1, deals + 1)]
    assert {verdict(REFUTING, *won) for won, _ in games if won} == {Verdict.UNKNOWN}
    refuted = [verdict(REFUTING, *game) for _, lost in games for game in lost]
    assert refuted.count(Verdict.IMPOSSIBLE) >= 0.8 * len(refuted)


@pytest.mark.parametrize("number", [210, 282])
def test_no_position_along_a_narrow_win_is_refuted(number):
    rules = RULE_SETS["onecell"]
    board = deal_board(number, rules)
    for move in solve(board, rules).moves[:-1]:
        board = apply_move(board, move, rules)
        assert verdict(REFUTING, board, rules) is Verdict.UNKNOWN
