"""Tells the operator what waits for a moderator. A new server has none to look for it."""

import logging
from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.db import Error, transaction
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from accounts.models import User
from game.moderation.models import Case, ClubReport

logger = logging.getLogger(__name__)

_QUIET_SECONDS = 3600


def cases_waiting() -> int:
    return Case.objects.filter(ruling="").count()


def club_names_waiting() -> int:
    return ClubReport.objects.values("club").distinct().count()


class Queue(NamedTuple):
    what: str
    length: Callable[[], int]
    admin_page: str


# A higher app adds its own.
QUEUES = [
    Queue("Wins", cases_waiting, "moderation/case"),
    Queue("Club names", club_names_waiting, "moderation/clubname"),
]


def remind_operator() -> None:
    for queue in QUEUES:
        if waiting := queue.length():
            advice = f"Rule on them at {settings.PUBLIC_URL}/admin/{queue.admin_page}/"
            if not User.objects.filter(is_staff=True, is_active=True).exists():
                advice = f"There is none yet: run `freecell-arena createsuperuser`. {advice}"
            logger.warning("%s waiting for a moderator: %d. %s", queue.what, waiting, advice)


def remind_of_new_case() -> None:
    """At most once an hour, so that a rush of them does not fill the log."""
    if cache.add("reminded-of-cases", True, _QUIET_SECONDS):
        transaction.on_commit(remind_operator, robust=True)


class WaitingCases(Collector):
    def describe(self) -> list[GaugeMetricFamily]:
        """Without this, registering would query the database."""
        return []

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            waiting = cases_waiting()
        except Error:
            return
        yield GaugeMetricFamily("freecell_cases_waiting", "Wins for a moderator", waiting)
