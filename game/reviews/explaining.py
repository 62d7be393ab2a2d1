"""Adds reasons to the reviews of earlier releases, which kept a better move but not its line."""

from contextlib import suppress
from time import monotonic

from common.refusals import NotFoundError
from game import solver
from game.engine.moves import parse_move
from game.engine.referee import apply_move
from game.play.log.store import read_ledger
from game.reviews.analysis.course import Course
from game.reviews.analysis.findings import KeyMove, explained
from game.reviews.analysis.inquiry import PROOF, WIDE
from game.reviews.models import UNEXPLAINED, Review
from game.reviews.reviewing import TURN_SECONDS, course_of


def explain_old_reviews() -> None:
    """Takes one turn, with the latest first. What a review found stays as it is."""
    waiting, began = Review.objects.filter(UNEXPLAINED), monotonic()
    while monotonic() - began < TURN_SECONDS and (review := waiting.order_by("touched_at").last()):
        # Marked first, so that one which cannot be explained holds up no other.
        if waiting.filter(pk=review.pk).update(explained=True):
            with suppress(NotFoundError):
                _explain(review)


def _explain(review: Review) -> None:
    assert review.findings
    if moves := review.findings["key_moves"]:
        course = course_of(read_ledger(review.pk))
        review.findings["key_moves"] = [_with_reasons(move, course) for move in moves]
        Review.objects.filter(pk=review.pk).update(findings=review.findings)


def _with_reasons(move: KeyMove, course: Course) -> KeyMove:
    board, rules = course.stops[move["seq"] - 1].board, course.rules
    better = parse_move(move["better"])
    after = apply_move(board, better, rules)
    rest = solver.solve_short(after, rules, solver.Budget(WIDE)).moves
    rest = rest or solver.solve(after, rules, solver.Budget(PROOF)).moves
    return explained(move, (better, *rest), board, rules)
