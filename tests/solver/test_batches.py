import numpy as np
import pytest

from game.engine.cards import ACE
from game.engine.deals import LAST_DEAL, deal_board
from game.engine.variants import RULE_SETS
from game.solver.batches import ordered_pack
from game.solver.encoding import EncodedBoard, all_home
from game.solver.kernel.bulk import search_deals
from game.solver.kernel.layout import AT_HOME, FACE_COUNT, IN_CELL, ON_TABLE
from game.solver.kernel.workspace import new_workspace
from game.solver.plans import glancing_plan


def piles_of(supports):
    """For each card in play, the faces from it down to the table or a cell. Twins look alike."""

    def downwards(card):
        return (
            [card]
            if card in (ON_TABLE, IN_CELL)
            else [1 + (card - 1) % FACE_COUNT, *downwards(supports[card])]
        )

    return sorted(downwards(card) for card, under in enumerate(supports) if under != AT_HOME)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_the_kernel_deals_the_boards_of_the_engine(rules):
    plan = glancing_plan(rules, 0)
    space = new_workspace(plan.games[0], 0, 0)
    for number in (1, 11982, 2**31 - 1, 2**31, 2**32 - 1, 2**32, LAST_DEAL):
        dealt, packs = all_home(), np.array([ordered_pack(rules)])
        ends, filled = np.zeros(1, np.int64), len(rules.filled_cells)
        search_deals(ends, space, plan, dealt, packs, filled, np.array([number]))
        expected = EncodedBoard(deal_board(number, rules), rules, rules.fixed_base or ACE)
        assert piles_of(dealt.tolist()) == piles_of(expected.supports.tolist())
