"""Hands work to Celery. That is best effort: the work is also a row, which a sweeper finds."""

import logging
from concurrent.futures import ThreadPoolExecutor

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)
# A slow or absent broker holds up this thread, and no player.
_publisher = ThreadPoolExecutor(1, thread_name_prefix="publisher")


def enqueue(job: str, *args: str | int) -> None:
    """Queues the task once the current transaction has committed."""
    transaction.on_commit(lambda: publish(job, args))


def publish(job: str, args: tuple[str | int, ...]) -> None:
    _publisher.submit(send_now, job, args)


def send_now(job: str, args: tuple[str | int, ...]) -> None:
    try:
        current_app.send_task(str(job), args)
    except Exception as error:
        logger.warning("Could not queue %s, so it is left to the sweeper: %s", job, error)
