"""A tournament's lock, which comes after its players' and before its games'."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import CharField

from common.prepared import Blank, PreparedQuery
from common.refusals import NotFoundError, RefusalError
from game.tournaments.models import Tournament, TournamentPhase

_LOCK = PreparedQuery(
    lambda: Tournament.objects.select_for_update(no_key=True).filter(pk=Blank("id", CharField()))
)


def lock_tournament(tournament_id: str) -> Tournament:
    locked = _LOCK.first(id=tournament_id)
    if locked is None:
        raise NotFoundError("tournament")
    return locked


def lock_series(tournament_id: str) -> list[Tournament]:
    """Every week of it. A tournament that never repeated is a series of one."""
    locked: dict[str, Tournament] = {}
    # A week may make its sequel while its lock is being waited for.
    while missing := set(_week_ids(tournament_id)) - locked.keys():
        locked |= {pk: lock_tournament(pk) for pk in sorted(missing)}
    return list(locked.values())


def _week_ids(tournament_id: str) -> Iterator[str]:
    yield tournament_id
    tournament = Tournament.objects.get(pk=tournament_id)
    # A challenge's sequel is a rematch.
    for direction in () if tournament.is_challenge else ("previous", "sequel"):
        week: Tournament | None = tournament
        while week := getattr(week, direction, None):
            yield week.pk


def require_unfinished(tournament: Tournament, now: datetime) -> None:
    if tournament.phase(now) is TournamentPhase.FINISHED:
        what = "challenge" if tournament.is_challenge else "tournament"
        ending = f"was {tournament.called_off}" if tournament.called_off else "is over"
        raise RefusalError("tournament_over", f"This {what} {ending}.", status=409)
