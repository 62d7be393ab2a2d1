from celery import shared_task

from accounts.locks import lock_players
from common import server_time
from common.batches import take_steps
from game.play import histories
from game.play.models import Game
from game.races.models import Race
from leaderboards.averages import refresh_averages
from leaderboards.models import StaleAverage, StaleDaily
from leaderboards.recording import announce_boards
from leaderboards.seasons import score_if_stale

# A backlog, as after an upgrade, is spread over many sweeps, so that pars and reviews get a turn.
STEPS_PER_SWEEP = 40
DAILIES_PER_SWEEP = 40


@shared_task(name="analysis.sweep_averages")
def sweep_averages() -> None:
    if StaleAverage.objects.exists():
        take_steps(_refresh_some_averages, STEPS_PER_SWEEP)


@shared_task(name="analysis.sweep_seasons")
def sweep_seasons() -> None:
    stale = Race.objects.filter(pk__in=StaleDaily.objects.values("race_id"))
    for race in stale.order_by("-starts_at")[:DAILIES_PER_SWEEP]:
        score_if_stale(race, server_time.now())


def _refresh_some_averages() -> bool:
    latest = StaleAverage.objects.order_by("-pk")[: histories.GAMES_PER_STEP]
    owners = dict(latest.values_list("game", "game__player"))
    players = lock_players(set(owners.values()))
    # First, so that a mark which is made meanwhile outlasts this reading.
    StaleAverage.objects.filter(game__in=owners).delete()
    # One that has changed hands since was refreshed by its merge.
    games = Game.objects.filter(pk__in=owners, player__in=players)
    announce_boards(refresh_averages(games.select_related("deal", "player")))
    return len(owners) == histories.GAMES_PER_STEP
