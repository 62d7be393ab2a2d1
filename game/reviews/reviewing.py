"""Asks for a review, and makes it."""

from datetime import datetime
from time import monotonic

from accounts.models import User
from common import server_time
from common.refusals import RefusalError
from game.engine.moves import parse_move
from game.play.deals.guard import guard_on_game
from game.play.log.ledger import Ledger
from game.play.log.playing import current_ledger
from game.play.log.store import read_ledger
from game.play.refusals import GuardedError
from game.reviews import work
from game.reviews.analysis.course import Course
from game.reviews.analysis.findings import findings_of
from game.reviews.analysis.inquiry import Inquiry
from game.reviews.models import Review, WorkStatus

# After searching this long, a review goes to the back of the queue.
TURN_SECONDS = 2.0
_REPORT_SECONDS = 0.25


def reviewable_ledger(game_id: str, viewer: User | None, now: datetime) -> Ledger:
    ledger = current_ledger(game_id, now)
    if reason := guard_on_game(ledger, viewer, now):
        raise GuardedError(reason)
    if ledger.is_open:
        raise RefusalError("game_open", "A game is reviewed once it is over.", status=409)
    return ledger


def standing_review(ledger: Ledger) -> Review | None:
    return Review.objects.defer("notes").filter(game=ledger.game).first()


def course_of(ledger: Ledger) -> Course:
    return Course(ledger.state.start, ledger.state.rules, (e.action for e in ledger.entries))


def review_game(game_id: str) -> None:
    """Takes one turn at a review."""
    review = work.claim(Review, game_id, server_time.now())
    if review is None:
        return
    ledger = read_ledger(game_id)
    course = course_of(ledger)
    inquiry, row = Inquiry(course, review.notes), work.held(review)

    began = reported = monotonic()
    for share in inquiry.run(tuple(map(parse_move, ledger.game.deal.solution.split()))):
        if len(inquiry.notes) == len(review.notes):
            # Catching up with earlier turns is not counted, so that every turn gains ground.
            began = monotonic()
            continue
        progress = {"percent": min(99, int(100 * share)), "touched_at": server_time.now()}
        if monotonic() - began >= TURN_SECONDS:
            if row.update(status=WorkStatus.QUEUED, attempts=0, notes=inquiry.notes, **progress):
                work.send_to_worker(review)
            return
        if monotonic() - reported >= _REPORT_SECONDS:
            row.update(**progress)
            reported = monotonic()
    findings = findings_of(course)
    row.update(status=WorkStatus.DONE, percent=100, notes={}, findings=findings, explained=True)
