from celery import shared_task
from django.utils import timezone

from game.races.dailies import DAY, ensure_dailies, utc_day


@shared_task(name="analysis.prepare_dailies")
def prepare_dailies() -> None:
    """A day ahead, so that midnight needs no work."""
    today = utc_day(timezone.now())
    for day in (today, today + DAY):
        ensure_dailies(day)
