"""What the header needs to know of a player's inbox, in one prepared query."""

from typing import Any, NamedTuple

from django.db.models import BigIntegerField, Count, Exists, OuterRef, Q, Subquery

from accounts.models import User
from common.prepared import Blank, PreparedQuery
from game.social.models import Membership, Notice, Tie


class Bell(NamedTuple):
    unread: int
    # A guest whom nobody knows is told on their next page, so that a crowd opens no sockets.
    listens: bool


def _reading() -> Any:
    theirs = Q(player=OuterRef("pk"))
    notices = Notice.objects.filter(theirs)
    unread = notices.filter(unread=True).values("player").annotate(n=Count("pk")).values("n")
    signs = (notices, Tie.objects.filter(theirs), Membership.objects.filter(theirs))
    players = User.objects.filter(pk=Blank("id", BigIntegerField())).only("pk")
    return players.annotate(
        unread=Subquery(unread), is_known=Q(*map(Exists, signs), _connector=Q.OR)
    )


_READING: PreparedQuery[Any] = PreparedQuery(_reading)


def bell_of(player: User) -> Bell:
    found = _READING.first(id=player.pk)
    if found is None:
        return Bell(0, listens=False)
    return Bell(found.unread or 0, listens=found.is_known or not player.is_guest)
