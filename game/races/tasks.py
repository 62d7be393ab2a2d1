from celery import shared_task
from django.utils import timezone

from game.races import quick, rooms, running
from game.races.dailies import DAY, ensure_dailies, utc_day


@shared_task(name="analysis.prepare_dailies")
def prepare_dailies() -> None:
    """A day ahead, so that midnight needs no work."""
    today = utc_day(timezone.now())
    for day in (today, today + DAY):
        ensure_dailies(day)


@shared_task(name=running.ADVANCE_RACE)
def advance_race(race_id: str) -> None:
    running.current_race(race_id, timezone.now())


@shared_task(name="results.sweep_races")
def sweep_races() -> None:
    """Ends, and rates, the races that nobody is watching."""
    for race_id in running.races_under_way().values_list("pk", flat=True):
        advance_race(race_id)
    quick.purge_tickets(timezone.now())


@shared_task(name="results.purge_rooms")
def purge_rooms() -> None:
    rooms.purge_rooms(timezone.now())
