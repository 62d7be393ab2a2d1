"""The same board with more or fewer cells, and the fewest that win it."""

from dataclasses import replace
from functools import lru_cache

from game.engine.board import Board
from game.engine.formats.titles import MAX_CELLS
from game.engine.rules import Rules
from game.engine.variants import RULE_SETS
from game.solver.outcomes import Budget, Verdict
from game.solver.searches import SOLVE_BUDGET, begin_attempt

# With several decks, a proof that does not come quickly seldom comes at all.
SEVERAL_DECKS_BUDGET = Budget(positions=40_000)


def possible_cells(board: Board) -> range:
    """A card that starts in a cell needs that cell."""
    return range(sum(card is not None for card in board.cells), MAX_CELLS + 1)


def _with_cells(board: Board, rules: Rules, cells: int) -> tuple[Board, Rules]:
    held = [card for card in board.cells if card]
    return board._replace(cells=(*held, *[None] * (cells - len(held)))), rules_with(rules, cells)


@lru_cache(maxsize=256)
def rules_with(rules: Rules, cells: int) -> Rules:
    """Medium with two cells is TwoCell, and is searched with TwoCell's weights."""

    def unnamed(named: Rules) -> Rules:
        return replace(named, variant="", name="", difficulty=None)

    changed = replace(rules, cells=cells, difficulty=None)
    same = (known for known in RULE_SETS.values() if unnamed(known) == unnamed(changed))
    return next(same, changed)


def verdicts_by_cells(
    board: Board, rules: Rules, budget: Budget | None = None
) -> dict[int, Verdict]:
    """From the rules' own count, takes cells away while it wins, or adds them while it cannot."""
    budget = budget or (SOLVE_BUDGET if rules.decks == 1 else SEVERAL_DECKS_BUDGET)
    verdicts: dict[int, Verdict] = {}
    cells = rules.cells
    while cells in possible_cells(board) and cells not in verdicts:
        attempt = begin_attempt(*_with_cells(board, rules, cells), budget)
        attempt.decide(restarts=True)
        verdicts[cells] = attempt.verdict
        cells += {Verdict.WINNABLE: -1, Verdict.IMPOSSIBLE: 1, Verdict.UNKNOWN: 0}[attempt.verdict]
    return verdicts


def fewest_cells(verdicts: dict[int, Verdict]) -> int | None:
    """None if a search ran out, or if no number of cells wins."""
    if Verdict.UNKNOWN in verdicts.values():
        return None
    return min((n for n, verdict in verdicts.items() if verdict is Verdict.WINNABLE), default=None)
