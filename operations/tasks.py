from collections.abc import Iterator
from contextlib import contextmanager

from celery import shared_task
from django.db import Error

from common import server_time
from common.api.outages import outage_refusal
from operations import figures
from operations.invitations import open_invitations
from operations.models import Hour, Invitation
from operations.pulses import Part

ANSWER = {Part.RESULTS: "results.answer", Part.ANALYSIS: "analysis.answer"}


@contextmanager
def _unless_database_is_away() -> Iterator[None]:
    """A missing reading is worth one line in the log."""
    try:
        yield
    except Error as error:
        if not outage_refusal(error):
            raise


@shared_task(name="results.take_readings")
def take_readings() -> None:
    with _unless_database_is_away():
        figures.take_readings(server_time.now())


@shared_task(name="analysis.count_days")
def count_days() -> None:
    with _unless_database_is_away():
        figures.count_days(server_time.now())


@shared_task(name="analysis.purge_operations")
def purge_operations() -> None:
    now = server_time.now()
    Hour.objects.filter(began_at__lt=now - figures.HOURS_KEPT).delete()
    Invitation.objects.exclude(pk__in=open_invitations(now)).delete()


@shared_task(name=ANSWER[Part.RESULTS])
def answer_on_results() -> None:
    """Any task makes its worker show life. This one is for a queue that may have no other."""


@shared_task(name=ANSWER[Part.ANALYSIS])
def answer_on_analysis() -> None:
    """The same."""
