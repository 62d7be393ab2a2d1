"""A quick look at who is in front, which spares nearly every win the boards' own queries."""

from collections.abc import Sequence

from django.db.models import CharField, Q, Value

from common.prepared import Blank, PreparedQuery
from game.play.terms import DAILY
from leaderboards.models import DAILY_ORDERS, NOT_PRACTICE, Result
from leaderboards.records import Figure


def _first_of(wins: Q, order: Sequence[str]) -> PreparedQuery[Result]:
    people = Q(by_bot=Value(False), player__is_active=True, player__is_bot=False)
    return PreparedQuery(lambda: Result.objects.filter(wins, people).order_by(*order).only("pk"))


_IN_DAILY = _first_of(
    Q(race_id=Blank("race", CharField()), terms_key=DAILY.key), [*DAILY_ORDERS["stars"], "player"]
)
_UNDER_RULES = {
    figure: _first_of(
        NOT_PRACTICE & Q(rules_key=Blank("rules", CharField())), [figure, "finished_at"]
    )
    for figure in Figure
}


def may_lead(game_ids: set[str], race_id: str | None) -> bool:
    return any(result.pk in game_ids for result in _IN_DAILY.all(race=race_id))


def may_hold_record(game_ids: set[str], rules_key: str, figure: Figure) -> bool:
    return any(result.pk in game_ids for result in _UNDER_RULES[figure].all(rules=rules_key))
