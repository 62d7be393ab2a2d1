"""Notes what must be worked out again, where the players' locks cannot be taken to do it now."""

from collections.abc import Iterable
from typing import Any

from accounts.models import User
from common.sql import insert_selected
from game.play.models import Deal, Game
from game.play.terms import AVERAGED, DAILY, Counts
from leaderboards.models import StaleAverage, StaleDaily


def mark_averages(games: Iterable[Game], **_: Any) -> None:
    marks = [StaleAverage(game_id=game.pk) for game in games if game.terms.averaged]
    StaleAverage.objects.bulk_create(marks, ignore_conflicts=True)


def mark_averages_on(deal: Deal, **_: Any) -> None:
    mark_averages(deal.games.filter(terms_key__in=AVERAGED))


def mark_dailies(games: Iterable[Game]) -> None:
    races = {game.race_id for game in games if game.race_id and game.terms.counts is Counts.DAILY}
    StaleDaily.objects.bulk_create(StaleDaily(race_id=race_id) for race_id in races)


def mark_dailies_of(player: User) -> None:
    """Even where they lost, since the points go by how many entered."""
    entered = player.games.filter(terms_key=DAILY.key, race_id__isnull=False)
    insert_selected(StaleDaily, "race_id", entered.values_list("race_id"))
