"""Reviews, deals and solves as the API shows them."""

from itertools import accumulate, pairwise
from typing import TypedDict

from game.engine.board import Board, BoardJson
from game.engine.errors import MalformedError
from game.engine.formats.standard import write_standard
from game.engine.moves import parse_move
from game.engine.rules import Rules, RulesJson
from game.engine.variants import RULE_SETS
from game.play.log.clock import Clock
from game.play.log.ledger import Ledger
from game.play.models import Deal
from game.reviews.analysis.findings import Findings, KeyMove, LosingSpan
from game.reviews.models import Review, Solve, WorkStatus
from game.solver import Verdict


class ReviewedPosition(TypedDict):
    """The position after `seq` actions. `moves_left` is an estimate: the shortest finish found."""

    seq: int
    verdict: Verdict
    moves_left: int | None
    think_ms: int | None


class ReviewJson(TypedDict):
    """A game's review. Its lists are empty, and its findings null, until it is done."""

    game: str
    status: WorkStatus
    percent: int
    moves: int
    par: int | None
    efficiency: float | None
    losing_seq: int | None
    lost_within: LosingSpan | None
    key_moves: list[KeyMove]
    positions: list[ReviewedPosition]


class DealJson(TypedDict):
    """A numbered deal. Its verdict and figures are null until the solver has looked at it."""

    deal: int
    rules: RulesJson
    board: BoardJson
    verdict: Verdict | None
    par: int | None
    fewest_cells: int | None
    hardness: int | None
    grade: int | None


class SolutionJson(TypedDict):
    """`moves` is empty without a win. `standard` is null then, or where it cannot name a pile."""

    verdict: Verdict | None
    moves: list[str]
    standard: str | None


class SolveJson(SolutionJson):
    """A posted board. `verdict` is null until `status` is `done`."""

    id: str
    status: WorkStatus
    rules: RulesJson
    board: BoardJson
    budget: int
    positions: int


_NO_FINDINGS: Findings = {"positions": [], "key_moves": [], "losing_seq": None, "lost_within": None}


def review_json(review: Review, ledger: Ledger) -> ReviewJson:
    found: Findings = review.findings or _NO_FINDINGS
    state, par, thinking = ledger.state, ledger.game.deal.par, _thinking_ms(ledger)
    return {
        "game": review.pk,
        "status": WorkStatus(review.status),
        "percent": review.percent,
        "moves": state.moves,
        "par": par,
        "efficiency": round(par / state.moves, 3) if par and state.won else None,
        "losing_seq": found["losing_seq"],
        "lost_within": found["lost_within"],
        "key_moves": [{"reason": None, "loss": None, **move} for move in found["key_moves"]],
        "positions": [
            {"seq": seq, **judged, "think_ms": thinking[seq]}
            for seq, judged in enumerate(found["positions"])
        ],
    }


def _thinking_ms(ledger: Ledger) -> list[int | None]:
    """The playing time spent in each position. The last has none, nor has an untimed game's."""
    if not ledger.clock.last_action_ms:
        return [None] * (ledger.seq + 1)
    clocks = accumulate(
        ledger.entries, lambda clock, entry: clock.after(entry.action, entry.at_ms), initial=Clock()
    )
    return [
        *(later.last_reading - earlier.last_reading for earlier, later in pairwise(clocks)),
        None,
    ]


def deal_json(deal: Deal, number: int) -> DealJson:
    return {
        "deal": number,
        "rules": deal.rules.to_json(),
        "board": deal.board.to_json(),
        "verdict": Verdict(deal.verdict) if deal.analysed else None,
        "par": deal.par,
        "fewest_cells": deal.fewest_cells,
        "hardness": deal.hardness,
        "grade": deal.grade,
    }


def deal_solution_json(deal: Deal) -> SolutionJson:
    # Before it is analysed, a drawn deal holds the long solution that proved it.
    verdict, solution = (deal.verdict, deal.solution) if deal.analysed else ("", "")
    return _solution_json(verdict, solution, deal.board, deal.rules)


def solve_json(solve: Solve) -> SolveJson:
    rules = RULE_SETS[solve.rules_key]
    return {
        "id": solve.pk,
        "status": WorkStatus(solve.status),
        "rules": rules.to_json(),
        "board": solve.board,
        "budget": solve.budget,
        "positions": solve.positions,
        **_solution_json(solve.verdict, solve.solution, Board.from_json(solve.board), rules),
    }


def _solution_json(verdict: str, solution: str, board: Board, rules: Rules) -> SolutionJson:
    moves = solution.split()
    try:
        standard = write_standard(board, rules, map(parse_move, moves)) or None
    except MalformedError:
        standard = None
    return {"verdict": Verdict(verdict) if verdict else None, "moves": moves, "standard": standard}
