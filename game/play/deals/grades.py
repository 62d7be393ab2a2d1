"""A deal's stored grade. A new deal gets it with its par, and an older one catches up here."""

import time
from dataclasses import asdict

from django.db.models import QuerySet

from game import solver
from game.live.jobs import enqueue
from game.play.jobs import Job
from game.play.models import Deal

# Of the ten between sweeps, so that catching up takes a twentieth of one worker.
SWEEP_SECONDS = 0.5
_MOST_IN_A_SWEEP = 100


def grade_fields(deal: Deal) -> dict[str, int | None]:
    """It searches, so call it in a worker, outside a transaction."""
    return asdict(solver.grade_board(deal.board, deal.rules))


def hurry_grade(deal: Deal) -> None:
    """For a deal that someone has asked about: it need not wait for the sweep to reach it."""
    if deal.analysed and deal.hardness is None:
        enqueue(Job.GRADE_DEAL, deal.pk)


def grade_older_deal(deal_id: int) -> None:
    waiting = _older_deals().filter(pk=deal_id)
    if deal := waiting.first():
        waiting.update(**grade_fields(deal))


def grade_some_older_deals() -> None:
    """The latest first, since those are at the top of people's histories."""
    stop = time.monotonic() + SWEEP_SECONDS
    for deal_id in _older_deals().order_by("-pk").values_list("pk", flat=True)[:_MOST_IN_A_SWEEP]:
        grade_older_deal(deal_id)
        if time.monotonic() >= stop:
            return


def _older_deals() -> QuerySet[Deal]:
    """Those that were analysed by a release that had no grades."""
    return Deal.objects.filter(analysed=True, hardness=None)
