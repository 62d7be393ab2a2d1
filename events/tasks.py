from celery import shared_task

from common import server_time
from events import dailies, storing


@shared_task(name="results.sweep_dailies")
def sweep_dailies() -> None:
    dailies.sweep_dailies(server_time.now())


@shared_task(name="analysis.purge_events")
def purge_events() -> None:
    storing.purge_events(server_time.now())
