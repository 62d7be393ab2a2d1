"""Verdicts on numbered deals, a batch to each call of the kernel."""

from collections.abc import Sequence

import numpy as np

from game.engine.cards import ACE
from game.engine.deals import FIRST_DEAL, deal_board
from game.engine.rules import Rules
from game.solver.attempts import Attempt, verdict_of
from game.solver.encoding import EncodedBoard, Numbering, all_home
from game.solver.kernel.bulk import search_deals
from game.solver.kernel.layout import Array
from game.solver.kernel.turns import Plan
from game.solver.kernel.workspace import Workspace, new_workspace
from game.solver.outcomes import Budget, Verdict
from game.solver.plans import solving_plan


def decide_deals(numbers: Sequence[int], rules: Rules, budget: Budget) -> list[Verdict]:
    if rules.chosen_base:
        return [_decide_deal(number, rules, budget) for number in numbers]
    plan = solving_plan(rules, budget.positions)
    space = new_workspace(plan.games[0], budget.positions, budget.memory_bytes)
    ends = search_numbered(numbers, rules, space, plan)
    return list(map(verdict_of, ends.tolist()))


def search_numbered(numbers: Sequence[int], rules: Rules, space: Workspace, plan: Plan) -> Array:
    """How each deal's search ended."""
    # Refuses numbers that name no deal, and rules whose deals do not fit their own table.
    for number in (min(numbers), max(numbers)):
        EncodedBoard(deal_board(number, rules), rules, ACE)
    ends = np.empty(len(numbers), np.int64)
    packs = np.tile(ordered_pack(rules), (len(numbers), 1))
    filled_cells = len(rules.filled_cells)
    search_deals(ends, space, plan, all_home(), packs, filled_cells, np.array(numbers))
    return ends


def ordered_pack(rules: Rules) -> Array:
    pack = list(rules.pack)
    for pile in deal_board(FIRST_DEAL, rules).foundations:
        for card in pile:
            pack.remove(card)
    return np.array(Numbering(rules, rules.fixed_base or ACE).take(pack), np.uint8)


def _decide_deal(number: int, rules: Rules, budget: Budget) -> Verdict:
    attempt = Attempt(deal_board(number, rules), rules, budget)
    attempt.decide(restarts=True)
    return attempt.verdict
