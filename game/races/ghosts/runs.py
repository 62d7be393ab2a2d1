"""Which recorded wins can be ghosts, and which are chosen."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from common.refusals import RefusalError
from game.play.models import Game, Status
from game.play.verification.fair_play import LEAST_WIN_MS
from game.races.core.crowds import CROWD, kept_for_a_crowd


class _Run(NamedTuple):
    time_ms: int
    id: str
    player_id: int
    active_at: datetime


def recorded_runs() -> QuerySet[Game]:
    """Public wins, timed here and never paused, by people in good standing and at their pace."""
    return Game.objects.filter(
        status=Status.WON,
        flag_reason="",
        was_paused=False,
        private=False,
        time_ms__gte=LEAST_WIN_MS,
        player__is_active=True,
        player__is_bot=False,
    ).select_related("player", "deal")


def is_raceable(game: Game) -> bool:
    return recorded_runs().filter(pk=game.pk).exists()


def run_to_beat(game_id: str) -> Game:
    if run := recorded_runs().filter(pk=game_id).first():
        return run
    raise RefusalError("no_such_run", "There is no recorded win to race at that link.", status=404)


def earlier_runs(game: Game) -> QuerySet[Game]:
    """Those that were over when the game began, so that a reload brings the same ghosts."""
    return recorded_runs().filter(deal=game.deal_id, active_at__lte=game.started_at)


def spread_of_runs(game: Game) -> list[Game]:
    """Other players' runs, spread out: the fastest, the middling, and a slow one."""
    runs = [
        run
        for run in _first_runs(game.deal_id, game.race_id)
        if run.active_at <= game.started_at and run.player_id != game.player_id
    ]
    count = len(runs)
    places = sorted({0, count // 2, count * 5 // 6}) if runs else []
    by_player = {runs[place].player_id: runs[place].id for place in reversed(places)}
    return list(recorded_runs().filter(pk__in=by_player.values()))


def _first_runs(deal_id: int, race_id: str | None) -> list[_Run]:
    """A deal's first few hundred, fastest first. Sorting all for each newcomer would not scale."""

    def read() -> list[_Run]:
        runs = recorded_runs().filter(deal=deal_id).order_by("active_at", "pk")
        if race_id:
            runs = runs.filter(race_id=race_id)
        return sorted(map(_Run._make, runs.values_list(*_Run._fields)[:CROWD]))

    return kept_for_a_crowd(f"runs/{deal_id}/{race_id}", read, len)
