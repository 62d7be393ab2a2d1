"""Where deals come from: by number, by pasted board, or from the pool of proven ones."""

import json
from collections import Counter
from datetime import datetime
from time import monotonic

from django.conf import settings
from django.db.models import QuerySet

from common import server_time
from common.refusals import RefusalError
from game import solver
from game.engine.board import Board
from game.engine.deals import deal_board
from game.engine.rules import Rules
from game.live.jobs import enqueue
from game.play.deals.grades import hurry_grade
from game.play.deals.guard import is_unrelated
from game.play.deals.solver_gate import drawing_turn
from game.play.jobs import Job
from game.play.models import Deal

GRADE_SEARCH_SECONDS = 5
# A pool of ten has three more deals of each grade.
POOL_DEALS_PER_SHELVED = 3


def describe_deal(source: int | Board, rules: Rules) -> Deal:
    """An unsaved deal for a number or a board, so that it can be refused before it is stored."""
    if isinstance(source, int):
        deal_board(source, rules)  # Refuses a number out of range.
        return Deal(rules_key=rules.key, number=source)
    if source.is_won:
        raise RefusalError("already_won", "Every card of that board is already home.")
    return Deal(rules_key=rules.key, layout=json.dumps(source.to_json(), separators=(",", ":")))


def stored_deal(deal: Deal) -> Deal:
    stored, created = Deal.objects.get_or_create(
        rules_key=deal.rules_key,
        number=deal.number,
        layout=deal.layout,
        defaults={"unrelated": is_unrelated(deal, server_time.now())},
    )
    if created:
        enqueue(Job.ANALYSE_DEAL, stored.pk)
    hurry_grade(stored)
    return stored


def take_proven_deal(rules: Rules, grade: int | None = None) -> Deal:
    """A winnable deal that nobody has seen. Call it outside a transaction: it may search.

    If none of that grade turns up within GRADE_SEARCH_SECONDS, it is the nearest that did.
    """
    if grade is not None and grade not in solver.GRADES:
        raise ValueError(f"There is no grade {grade}.")
    deal = _take_pooled(rules, grade)
    while deal is None:
        deal = _store(_draw_in_turn(rules)) if grade is None else _search_for_grade(rules, grade)
    enqueue(Job.FILL_POOL if grade is None else Job.FILL_SHELVES, rules.key)
    return deal


def after_drawing(asked_at: datetime) -> datetime:
    """The moment to start a clock from: the search for a deal is not the player's time."""
    return max(asked_at, server_time.now())


def fill_pool(rules: Rules) -> None:
    """Adds one deal if any is missing, and queues the next, so that other work gets a turn."""
    if _pool(rules).filter(shelf=None).count() < settings.DEAL_POOL_SIZE:
        _store(_draw(rules), pooled=True)
        enqueue(Job.FILL_POOL, rules.key)


def fill_shelves(rules: Rules) -> None:
    """The same for the pool's shelves, of which there is one for each grade."""
    if _shelves_with_room(rules):
        _shelve(_graded(_draw(rules)))
        enqueue(Job.FILL_SHELVES, rules.key)


def _pool(rules: Rules) -> QuerySet[Deal]:
    return Deal.objects.filter(rules_key=rules.key, pooled=True)


def _take_pooled(rules: Rules, shelf: int | None) -> Deal | None:
    # At random, so that players who start together do not all reach for the same one.
    while deal := _pool(rules).filter(shelf=shelf).order_by("?").first():
        if Deal.objects.filter(pk=deal.pk, pooled=True).update(pooled=False):
            deal.pooled = False
            return deal
    return None


def _search_for_grade(rules: Rules, grade: int) -> Deal | None:
    """What it passes over is shelved, so those who search together help each other."""
    stop = monotonic() + GRADE_SEARCH_SECONDS
    nearest = _draw_in_turn(rules, graded=True)
    while nearest.grade != grade and monotonic() < stop:
        if shelved := _take_pooled(rules, grade):
            return shelved
        drawn = (nearest, _draw_in_turn(rules, graded=True))
        nearest, passed_over = sorted(drawn, key=lambda deal: abs((deal.grade or 0) - grade))
        _shelve(passed_over)
    return _store(nearest)


def _shelves_with_room(rules: Rules) -> list[int]:
    held = Counter(_pool(rules).values_list("shelf", flat=True))
    size = settings.DEAL_POOL_SIZE // POOL_DEALS_PER_SHELVED
    return [grade for grade in solver.GRADES if held[grade] < size]


def _shelve(drawn: Deal) -> None:
    if drawn.grade in _shelves_with_room(drawn.rules):
        _store(drawn, pooled=True, shelf=drawn.grade)


def _draw_in_turn(rules: Rules, graded: bool = False) -> Deal:
    with drawing_turn():
        return _graded(_draw(rules)) if graded else _draw(rules)


def _draw(rules: Rules) -> Deal:
    number, outcome = solver.draw_winnable(rules)
    solution = " ".join(map(str, outcome.moves))
    return Deal(rules_key=rules.key, number=number, verdict=outcome.verdict, solution=solution)


def _graded(drawn: Deal) -> Deal:
    drawn.grade = solver.grade_winnable(drawn.board, drawn.rules)
    return drawn


def _store(drawn: Deal, pooled: bool = False, shelf: int | None = None) -> Deal | None:
    """None if that deal has been seen here before."""
    found = {"verdict": drawn.verdict, "solution": drawn.solution, "grade": drawn.grade}
    deal, unseen = Deal.objects.get_or_create(
        rules_key=drawn.rules_key,
        number=drawn.number,
        defaults={"pooled": pooled, "shelf": shelf, **found},
    )
    if not unseen:
        return None
    enqueue(Job.ANALYSE_DEAL, deal.pk)
    return deal
