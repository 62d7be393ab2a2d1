"""Verdicts agree with the complete scan of fc-solve, for every variant that it plays."""

import subprocess
from dataclasses import replace

import pytest

from game.engine.board import Board
from game.engine.cards import KING, Card
from game.engine.deals import deal_board
from game.engine.rules import Build
from game.engine.variants import RULE_SETS
from game.solver import Verdict, solve
from tests.support.programs import require_program

BUILDS = {
    Build.ALTERNATE_COLOURS: "alternate_color",
    Build.SAME_SUIT: "suit",
    Build.ANY_SUIT: "rank",
}
PLAYED = {
    key: rules
    for key, rules in RULE_SETS.items()
    # Debian's build stops at ten columns.
    if rules.build in BUILDS and rules.columns <= 10 and rules.laps == 1 and not rules.chosen_base
}


def board_text(board, rules):
    def name(card):
        # Upside down, the inverted game is the classic one.
        return str(Card(KING + 1 - card.rank, card.suit) if rules.inverted else card)

    lines = [["Freecells:", *(name(card) if card else "-" for card in board.cells)]]
    lines += [[":", *map(name, pile)] for pile in board.columns]
    return "".join(" ".join(line) + "\n" for line in lines)


def peer_verdict(board, rules, iterations):
    # Single moves are complete, except where runs may be longer than they could carry.
    moves = "0123456789ABCDE" if rules.unlimited_runs else "01ABCDE"
    options = (
        f"--method soft-dfs -to {moves} --max-iters {iterations} -sel "
        f"--decks-num {rules.decks} --stacks-num {rules.columns} --freecells-num {rules.cells} "
        f"--sequences-are-built-by {BUILDS[rules.build]} "
        f"--empty-stacks-filled-by {'kings' if rules.kings_only else 'any'} "
        f"--sequence-move {'unlimited' if rules.unlimited_runs else 'limited'} -m"
    )
    output = subprocess.run(
        [require_program("fc-solve"), *options.split()],
        input=board_text(board, rules),
        capture_output=True,
        text=True,
        check=False,
    ).stdout
    if "Iterations count exceeded" in output:
        return Verdict.UNKNOWN
    if "This game is solveable" in output:
        return Verdict.WINNABLE
    assert "I could not solve this game" in output
    return Verdict.IMPOSSIBLE


def with_cells(board, rules, cells):
    """The deal with fewer cells. Cards that lose theirs go on the columns."""
    held = list(filter(None, board.cells))
    columns = list(board.columns)
    for slot, card in enumerate(held[cells:]):
        columns[slot] += (card,)
    kept = (*held, *[None] * cells)[:cells]
    return Board(tuple(columns), kept, board.foundations), replace(rules, cells=cells)


@pytest.mark.parametrize(
    ("deals", "iterations"), [(6, 20_000), pytest.param(60, 50_000, marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("rules", PLAYED.values(), ids=PLAYED)
def test_verdicts_agree(rules, deals, iterations):
    compared = []
    for number in range(1, deals + 1):
        # Fewer cells make sure of some lost games, in variants that hardly have any.
        for cells in {rules.cells, rules.cells // 3}:
            board, played = with_cells(deal_board(number, rules), rules, cells)
            expected = peer_verdict(board, played, iterations)
            if expected is not Verdict.UNKNOWN:
                assert solve(board, played).verdict is expected, (number, cells)
                compared.append(expected)
    assert len(compared) >= deals // 2
