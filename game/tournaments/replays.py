"""The best runs of one of a tournament's deals, to be played on one clock."""

from datetime import datetime
from typing import Any

from django.db.models import F

from accounts.models import User
from common.refusals import NotFoundError, RefusalError
from game.play.api.presentation import replay_json
from game.play.log.playing import current_ledger
from game.play.models import Game, Status
from game.races.core.replays import MOST_RUNS
from game.tournaments.models import Tournament
from game.tournaments.standings import field_of

# As the standings would have it, if this were the only deal.
_BEST_FIRST = (F("stars").desc(nulls_last=True), F("time_ms").asc(nulls_last=True), "-cards_home")


def leading_runs(
    tournament: Tournament, number: int, viewer: User | None, now: datetime
) -> list[dict[str, Any]]:
    """Each is a replay with its `rank`, and is refused if the guard would refuse it alone.

    The viewer's own takes the last place, if it is not a leader's.
    """
    if not 1 <= number <= tournament.deals:
        raise NotFoundError("deal")
    games = Game.objects.filter(
        race_id__in=tournament.rounds.filter(number=number).values("pk"),
        player__in=field_of(tournament).order_by().values("player"),
        moves__gt=0,
        flag_reason="",
    ).exclude(status=Status.REJECTED)
    ordered = games.order_by(*_BEST_FIRST, "active_at", "pk").values_list("pk", "player")
    runs = [(rank, *game) for rank, game in enumerate(ordered, start=1)]
    if not runs:
        raise RefusalError("no_runs", "Nobody has made a move in this deal.", status=404)
    own = [run for run in runs[MOST_RUNS:] if viewer and run[-1] == viewer.pk]
    return [
        {**replay_json(current_ledger(game_id, now), viewer, now), "rank": rank}
        for rank, game_id, _ in runs[: MOST_RUNS - len(own)] + own
    ]
