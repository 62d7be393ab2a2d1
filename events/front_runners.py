"""A quick look at who leads a daily, which spares nearly every win the board's own queries."""

from django.db.models import CharField, Value

from common.prepared import Blank, PreparedQuery
from game.play.terms import DAILY
from leaderboards.models import DAILY_ORDERS, Result

_FIRST = PreparedQuery(
    lambda: (
        Result.objects.filter(race_id=Blank("race", CharField()), terms_key=DAILY.key)
        .filter(by_bot=Value(False), player__is_active=True, player__is_bot=False)
        .order_by(*DAILY_ORDERS["stars"], "player")
        .only("pk")
    )
)


def may_lead(game_ids: set[str], race_id: str | None) -> bool:
    return any(result.pk in game_ids for result in _FIRST.all(race=race_id))
