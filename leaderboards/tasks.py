from celery import shared_task

from common import server_time
from common.batches import take_steps
from game.races.models import Race
from leaderboards.catching_up import catch_up
from leaderboards.models import StaleAverage, StaleDaily
from leaderboards.seasons import score_if_stale

# A backlog, as after an upgrade, is spread over many sweeps, so that pars and reviews get a turn.
STEPS_PER_SWEEP = 40
DAILIES_PER_SWEEP = 40


@shared_task(name="analysis.sweep_averages")
def sweep_averages() -> None:
    if StaleAverage.objects.exists():
        take_steps(lambda: catch_up(StaleAverage.objects.all()), STEPS_PER_SWEEP)


@shared_task(name="analysis.sweep_seasons")
def sweep_seasons() -> None:
    stale = Race.objects.filter(pk__in=StaleDaily.objects.values("race_id"))
    for race in stale.order_by("-starts_at")[:DAILIES_PER_SWEEP]:
        score_if_stale(race, server_time.now())
