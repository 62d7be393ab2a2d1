"""Which recorded wins can be ghosts, and which are chosen."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import BigIntegerField, CharField, QuerySet

from common.prepared import Blank, PreparedQuery
from common.refusals import RefusalError
from game.play.models import Game, Status
from game.play.terms import GhostSource
from game.play.verification.fair_play import LEAST_WIN_MS
from game.races.core.crowds import CROWD, kept_for_a_crowd
from game.races.models import Ghost

# Among this many, nobody misses one that finished a moment ago.
ENOUGH_RUNS = 20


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
    return _RUN.first(id=game.pk) is not None


def run_to_beat(game_id: str) -> Game:
    if run := _RUN.first(id=game_id):
        return run
    raise RefusalError("no_such_run", "There is no recorded win to race at that link.", status=404)


def earlier_runs(game: Game) -> QuerySet[Game]:
    """Those that were over when the game began, so that a reload brings the same ghosts."""
    return recorded_runs().filter(deal=game.deal_id, active_at__lte=game.started_at)


def runs_among(game_ids: Iterable[str]) -> list[Game]:
    return [run for game_id in game_ids if (run := _RUN.first(id=game_id))]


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
    return runs_among(by_player.values())


def rivals_beside(game: Game) -> tuple[list[Game], bool]:
    """The runs that were chosen or that its terms bring, and whether the pacer goes along."""
    chosen = [ghost.run_id for ghost in _CHOSEN.all(game=game.pk)]
    runs = runs_among(filter(None, chosen))
    # Whoever starts on a signal has live rivals.
    wants_rivals = game.terms.ghosts is GhostSource.RIVALS and not game.on_signal
    if wants_rivals:
        runs += spread_of_runs(game)
    return list(dict.fromkeys(runs)), None in chosen or (wants_rivals and not runs)


def _first_runs(deal_id: int, race_id: str | None) -> list[_Run]:
    """A deal's first few hundred, fastest first. Sorting all for each newcomer would not scale."""

    def read() -> list[_Run]:
        runs = _FIRST_IN_RACE.all(race=race_id) if race_id else _FIRST_ON_DEAL.all(deal=deal_id)
        return sorted(_Run(run.time_ms or 0, run.pk, run.player_id, run.active_at) for run in runs)

    return kept_for_a_crowd(f"runs/{deal_id}/{race_id}", read, len, crowd=ENOUGH_RUNS)


def _earliest(**where: Blank) -> PreparedQuery[Game]:
    runs = recorded_runs().select_related(None).only("time_ms", "player", "active_at")
    return PreparedQuery(lambda: runs.filter(**where).order_by("active_at", "pk"), most=CROWD)


_CHOSEN = PreparedQuery(lambda: Ghost.objects.filter(game=Blank("game", CharField())), most=100)
_RUN = PreparedQuery(lambda: recorded_runs().filter(pk=Blank("id", CharField())))
_FIRST_IN_RACE = _earliest(race_id=Blank("race", CharField()))
_FIRST_ON_DEAL = _earliest(deal=Blank("deal", BigIntegerField()))
