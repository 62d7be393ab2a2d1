from celery import shared_task

from common import server_time
from leaderboards.models import Tally


@shared_task(name="analysis.purge_tallies")
def purge_tallies() -> None:
    """A day, week or month that is over is never shown again. Its results stay."""
    Tally.objects.filter(last_day__lt=server_time.now().date()).delete()
