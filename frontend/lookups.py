"""The games that pages list."""

from datetime import datetime

from django.db.models import Q, QuerySet

from accounts.models import User
from common.prepared import Blank
from game.play.log.playing import past_deadline
from game.play.models import Game, Origin, Status
from game.play.terms import RANKED

MOST_RIVALS = 5


def open_games(player: User | Blank, now: datetime | Blank) -> QuerySet[Game]:
    """Those worth going back to. Practice that was only looked at is not."""
    return (
        Game.objects.filter(player=player, status=Status.PLAYING)
        .filter(Q(terms_key__in=RANKED) | Q(seq__gt=0))
        .exclude(past_deadline(now))
        .select_related("deal")
        .order_by("-active_at")
    )


def rivals_of(game: Game, viewer: User | None) -> list[Game]:
    """Other runs of the same deal: the viewer's latest, then the shortest public wins."""
    others = game.deal.games.exclude(pk=game.pk).exclude(origin=Origin.WATCHED)
    others = others.filter(Q(private=False) | Q(race_id=game.race_id or "")).select_related(
        "player"
    )
    finished = others.filter(status__in=(Status.WON, Status.LOST), moves__gt=0)
    own = finished.filter(player=viewer).order_by("-started_at")[:1] if viewer else []
    public = others.filter(result__isnull=False, player__is_active=True)
    best = public.order_by("result__second_hand", "moves", "active_at")
    return list(dict.fromkeys([*own, *best[:MOST_RIVALS]]))
