"""A tournament's lock, which comes after its players' and before its games'."""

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


def require_unfinished(tournament: Tournament, now: datetime) -> None:
    if tournament.phase(now) is TournamentPhase.FINISHED:
        what = "challenge" if tournament.is_challenge else "tournament"
        ending = f"was {tournament.called_off}" if tournament.called_off else "is over"
        raise RefusalError("tournament_over", f"This {what} {ending}.", status=409)
