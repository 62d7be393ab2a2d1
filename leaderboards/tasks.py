from functools import partial

from celery import shared_task

from common import server_time
from common.batches import delete_batch, in_batches, take_steps
from leaderboards.models import Tally


@shared_task(name="analysis.purge_tallies")
def purge_tallies() -> None:
    """A day, week or month that is over is never shown again. Its results stay."""
    over = Tally.objects.filter(last_day__lt=server_time.now().date()).only("pk")
    # Found outside the transactions, since no index leads to them.
    for batch in in_batches(over, ["pk"]):
        doomed = Tally.objects.filter(pk__in=[tally.pk for tally in batch])
        take_steps(partial(delete_batch, doomed), most=1)
