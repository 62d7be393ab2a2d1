"""How reviews, solves and GIFs wait for a worker, are taken by one, and outlive one that dies."""

from datetime import datetime, timedelta
from typing import TypeVar

from django.db.models import F, QuerySet

from common.refusals import UnavailableError
from game.live.jobs import enqueue
from game.play.models import Game
from game.reviews.models import UNFINISHED, Animation, Review, Solve, Work, WorkStatus

Row = TypeVar("Row", bound=Work)

REVIEW_GAME = "analysis.review_game"
SOLVE_BOARD = "analysis.solve_board"
ANIMATE_GAME = "analysis.animate_game"
_JOBS: dict[type[Work], str] = {Review: REVIEW_GAME, Solve: SOLVE_BOARD, Animation: ANIMATE_GAME}

# Of each kind. It bounds how long par and the dailies can wait behind them.
MOST_WAITING = 40
MOST_ATTEMPTS = 3
# Work that has been silent this long has lost its message, or its worker.
SILENCE = timedelta(seconds=60)


def require_room(kind: type[Work]) -> None:
    if kind._default_manager.filter(status__in=UNFINISHED).count() >= MOST_WAITING:
        raise UnavailableError("solver_busy", "The solver has a long queue. Try again shortly.")


def send_to_worker(row: Work) -> None:
    enqueue(_JOBS[type(row)], row.pk)


def request(kind: type[Row], game: Game, now: datetime) -> Row:
    """Queues the work on a game, or work that failed again. Any other is left as it is."""
    require_room(kind)
    rows = kind._default_manager
    row, created = rows.get_or_create(game=game, defaults={"touched_at": now})
    failed = rows.filter(pk=row.pk, status=WorkStatus.FAILED)
    if created or failed.update(status=WorkStatus.QUEUED, attempts=0, touched_at=now):
        send_to_worker(row)
        row.refresh_from_db()
    return row


def claim(kind: type[Row], key: str, now: datetime) -> Row | None:
    """The row, unless another worker has it or it needs no work."""
    rows = kind._default_manager.filter(pk=key)
    taken = rows.filter(status=WorkStatus.QUEUED).update(
        status=WorkStatus.RUNNING, touched_at=now, attempts=F("attempts") + 1
    )
    return rows.first() if taken else None


def held(row: Row) -> QuerySet[Row]:
    """The claimed row, to update. It is empty if the sweeper has given the work to another."""
    rows = type(row)._default_manager
    return rows.filter(pk=row.pk, status=WorkStatus.RUNNING, attempts=row.attempts)


def requeue_silent(now: datetime) -> None:
    for kind, job in _JOBS.items():
        silent = kind._default_manager.filter(status__in=UNFINISHED, touched_at__lt=now - SILENCE)
        silent.filter(attempts__gte=MOST_ATTEMPTS).update(status=WorkStatus.FAILED)
        for key in list(silent.values_list("pk", flat=True)):
            if silent.filter(pk=key).update(status=WorkStatus.QUEUED, touched_at=now):
                enqueue(job, key)
