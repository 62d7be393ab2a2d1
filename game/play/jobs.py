"""Hands work to Celery. That is best effort: the work is also a row, which a sweeper finds."""

import logging
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from enum import StrEnum

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)


class Job(StrEnum):
    """Task names. The prefix chooses the queue."""

    VERIFY_GAMES = "results.verify_games"
    JUDGE_UNFINISHED = "analysis.judge_unfinished"
    ANALYSE_DEAL = "analysis.analyse_deal"
    FILL_POOL = "analysis.fill_pool"


# A slow or absent broker holds up this thread, and no player.
_publisher = ThreadPoolExecutor(1, thread_name_prefix="publisher")

# Games that finish while one task is sent, or in this long after it, share the next.
_GATHER_SECONDS = 0.2
_MOST_GATHERED = 25
_gatherer = ThreadPoolExecutor(1, thread_name_prefix="gatherer")
_finished: deque[str] = deque()


def enqueue(job: str, *args: str | int) -> None:
    """Queues the task once the current transaction has committed."""
    transaction.on_commit(lambda: publish(job, args))


def enqueue_verification(game_id: str) -> None:
    """As `enqueue`, but in one task with whatever else finishes about now."""
    transaction.on_commit(lambda: gather(game_id))


def publish(job: str, args: tuple[str | int, ...]) -> None:
    _publisher.submit(_send, job, args)


def gather(game_id: str) -> None:
    _finished.append(game_id)
    _gatherer.submit(_send_finished)


def _send_finished() -> None:
    while count := min(len(_finished), _MOST_GATHERED):
        _send(Job.VERIFY_GAMES, tuple(_finished.popleft() for _ in range(count)))
        if len(_finished) < _MOST_GATHERED:
            time.sleep(_GATHER_SECONDS)


def _send(job: str, args: tuple[str | int, ...]) -> None:
    try:
        current_app.send_task(str(job), args)
    except Exception as error:
        logger.warning("Could not queue %s, so it is left to the sweeper: %s", job, error)
