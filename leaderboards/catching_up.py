"""Works out again the averages that were marked stale."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.locks import lock_players
from game.play.histories import GAMES_PER_STEP
from game.play.models import Game
from leaderboards.averages import refresh_averages
from leaderboards.models import StaleAverage
from leaderboards.recording import announce_boards


def catch_up(marks: QuerySet[StaleAverage]) -> bool:
    """With the latest few of them. True if there may be more."""
    owners = dict(marks.order_by("-pk").values_list("game", "game__player")[:GAMES_PER_STEP])
    if not owners:
        return False
    with transaction.atomic():
        players = lock_players(set(owners.values()))
        # First, so that a mark which is made meanwhile outlasts this reading.
        StaleAverage.objects.filter(game__in=owners).delete()
        # One that has changed hands since was refreshed by its merge.
        games = Game.objects.filter(pk__in=owners, player__in=players)
        announce_boards(refresh_averages(games.select_related("deal", "player")))
    return len(owners) == GAMES_PER_STEP
