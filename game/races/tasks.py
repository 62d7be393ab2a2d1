from celery import shared_task

from common import server_time
from game.races.core import reactions, running
from game.races.dailies.schedule import DAY, ensure_dailies, utc_day
from game.races.quick import queue
from game.races.ratings import rerating
from game.races.rooms import membership


@shared_task(name="analysis.prepare_dailies")
def prepare_dailies() -> None:
    """A day ahead, so that midnight needs no work."""
    today = utc_day(server_time.now())
    for day in (today, today + DAY):
        ensure_dailies(day)


@shared_task(name=running.ADVANCE_RACE)
def advance_race(race_id: str) -> None:
    running.current_race(race_id, server_time.now())


@shared_task(name="results.sweep_races")
def sweep_races() -> None:
    running.advance_due_races(server_time.now())
    queue.purge_tickets(server_time.now())


@shared_task(name="results.purge_rooms")
def purge_rooms() -> None:
    membership.purge_rooms(server_time.now())
    reactions.purge_reactions(server_time.now())


@shared_task(name=rerating.RERATE)
def rerate(rules_key: str) -> None:
    rerating.rerate(rules_key)


@shared_task(name="analysis.sweep_ratings")
def sweep_ratings() -> None:
    for rules_key in rerating.stale_ladders():
        rerating.rerate(rules_key)
