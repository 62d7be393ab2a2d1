"""The games that pages list."""

from datetime import datetime

from django.db.models import QuerySet

from accounts.models import User
from game.play.models import Game, Mode, Status

MOST_RIVALS = 5


def open_games(player: User, now: datetime) -> QuerySet[Game]:
    """Those worth going back to. Practice that was only looked at is not."""
    return (
        player.games.filter(status=Status.PLAYING)
        .exclude(mode=Mode.PRACTICE, seq=0)
        .exclude(closes_at__lte=now)
        .exclude(runs_out_at__lte=now)
        .select_related("deal")
        .order_by("-active_at")
    )


def rivals_of(game: Game, viewer: User | None) -> list[Game]:
    """Other runs of the same deal: the viewer's latest, then the shortest public wins."""
    others = game.deal.games.exclude(pk=game.pk).select_related("player")
    finished = others.filter(status__in=(Status.WON, Status.LOST), moves__gt=0)
    own = finished.filter(player=viewer).order_by("-started_at")[:1] if viewer else []
    best = others.filter(result__isnull=False).order_by("moves", "active_at")[:MOST_RIVALS]
    return list(dict.fromkeys([*own, *best]))
