"""Hands work to Celery. That is best effort: the work is also a row, which a sweeper finds."""

import logging
from concurrent.futures import ThreadPoolExecutor
from enum import StrEnum

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)


class Job(StrEnum):
    """Task names. The prefix chooses the queue."""

    VERIFY_GAME = "results.verify_game"
    JUDGE_UNFINISHED = "analysis.judge_unfinished"
    ANALYSE_DEAL = "analysis.analyse_deal"
    FILL_POOL = "analysis.fill_pool"


# A slow or absent broker holds up this thread, and no player.
_publisher = ThreadPoolExecutor(1, thread_name_prefix="publisher")


def enqueue(job: str, *args: str | int) -> None:
    """Queues the task once the current transaction has committed."""
    transaction.on_commit(lambda: publish(job, args))


def publish(job: str, args: tuple[str | int, ...]) -> None:
    _publisher.submit(_send, job, args)


def _send(job: str, args: tuple[str | int, ...]) -> None:
    try:
        current_app.send_task(str(job), args)
    except Exception as error:
        logger.warning("Could not queue %s, so it is left to the sweeper: %s", job, error)
