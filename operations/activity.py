"""Who is playing now, and so whether a restart would disturb anyone."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from game.play.models import SENT_IN, Game, Status
from game.races.core.running import races_under_way
from game.races.models import Member, Ticket
from operations.bulletins import POLL_SECONDS, standing_bulletin

ONLINE_WITHIN = timedelta(minutes=5)
# An open game with no move for this long has been left. It can be resumed after a restart.
IN_PLAY_WITHIN = timedelta(minutes=2)
# Every web process has heard of a drain by then, and has finished starting what it had begun.
_SETTLING = timedelta(seconds=2 * POLL_SECONDS)
# So that finished games are found through the index of their starts.
_LONGEST_GAME = timedelta(hours=2)


class UnderWay(NamedTuple):
    games: int
    races: int
    is_safe_to_stop: bool


def under_way(now: datetime) -> UnderWay:
    games = _open_games(now - IN_PLAY_WITHIN).count()
    races = races_under_way().filter(closes_at__gt=now).count()
    since = standing_bulletin(now).draining_since
    is_closed = since is not None and now - since >= _SETTLING
    return UnderWay(games, races, is_closed and not games and not races)


def players_online(now: datetime) -> QuerySet[User]:
    """Those who have lately dealt or moved, or been in a room or the queue."""
    since = now - ONLINE_WITHIN
    recent = Game.objects.filter(started_at__gte=now - _LONGEST_GAME, active_at__gte=since)
    signs = (
        _open_games(since),
        recent.exclude(origin__in=SENT_IN),
        Member.objects.filter(seen_at__gte=since),
        Ticket.objects.filter(seen_at__gte=since),
    )
    first, *others = (rows.values_list("player", flat=True) for rows in signs)
    return User.objects.filter(pk__in=first.union(*others), is_active=True)


def _open_games(active_since: datetime) -> QuerySet[Game]:
    return Game.objects.filter(status=Status.PLAYING, active_at__gte=active_since)
