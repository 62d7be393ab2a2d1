"""The solver on request: numbered deals, whose answers are kept, and posted boards."""

from datetime import datetime, timedelta

from accounts.models import User
from common import server_time
from common.refusals import NotFoundError
from game import solver
from game.engine.board import Board
from game.engine.rules import Rules
from game.engine.variants import RULE_SETS
from game.play.deals.guard import require_unguarded
from game.play.deals.supply import describe_deal
from game.play.models import Deal
from game.reviews import work
from game.reviews.models import Solve, WorkStatus

DEFAULT_BUDGET = 500_000
LARGEST_BUDGET = 2_000_000
SHORTENING_BUDGET = 200_000
SOLVE_LIFETIME = timedelta(days=1)


def open_deal(number: int, rules: Rules, viewer: User | None, now: datetime) -> Deal:
    """The deal as it is stored, or else unsaved. Raises if the guard keeps it from the viewer."""
    deal = describe_deal(number, rules)
    require_unguarded(deal, viewer, now)
    return Deal.objects.filter(rules_key=rules.key, number=number).first() or deal


def request_solve(deal: Deal, budget: int, viewer: User | None, now: datetime) -> Solve:
    require_unguarded(deal, viewer, now)
    work.require_room(Solve)
    solve = Solve.objects.create(
        rules_key=deal.rules_key,
        board=deal.board.to_json(),
        budget=budget,
        asked_at=now,
        touched_at=now,
    )
    work.send_to_worker(solve)
    return solve


def open_solve(solve_id: str, viewer: User | None, now: datetime) -> Solve:
    solve = Solve.objects.filter(pk=solve_id, asked_at__gt=now - SOLVE_LIFETIME).first()
    if solve is None:
        raise NotFoundError("solve")
    # Its address may have been passed on by someone whom the guard lets through.
    deal = describe_deal(Board.from_json(solve.board), RULE_SETS[solve.rules_key])
    require_unguarded(deal, viewer, now)
    return solve


def solve_board(solve_id: str) -> None:
    solve = work.claim(Solve, solve_id, server_time.now())
    if solve is None:
        return
    board, rules = Board.from_json(solve.board), RULE_SETS[solve.rules_key]
    outcome = solver.solve(board, rules, solver.Budget(solve.budget))
    moves, positions = outcome.moves, outcome.positions
    # The second search has to find the same win again before it can shorten it.
    spare = min(solve.budget - positions, positions + SHORTENING_BUDGET)
    if moves and spare > positions:
        shorter = solver.solve_short(board, rules, solver.Budget(spare))
        moves = min(moves, shorter.moves or moves, key=len)
        positions += shorter.positions
    work.held(solve).update(
        status=WorkStatus.DONE,
        verdict=outcome.verdict,
        solution=" ".join(map(str, moves)),
        positions=positions,
    )


def forget_old_solves(now: datetime) -> None:
    Solve.objects.filter(asked_at__lte=now - SOLVE_LIFETIME).delete()
