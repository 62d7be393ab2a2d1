"""A player's first, second and third places. They are read from the standings, and not stored."""

from datetime import datetime
from typing import Any

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, When

from accounts.models import User
from game.social.clubs.roles import visible_clubs
from game.tournaments.models import Access, TournamentKind
from game.tournaments.standings import contenders

PLACES = 3


def podiums_of(player: User, viewer: User | None, now: datetime) -> QuerySet[Any]:
    """Entries with their `place`, latest first. A podium takes a win, and someone to be behind."""
    rivals = contenders().filter(tournament=OuterRef("tournament")).values("pk")
    holders = [Subquery(rivals[place : place + 1]) for place in range(PLACES)]
    place = Case(*(When(pk=holder, then=index + 1) for index, holder in enumerate(holders)))
    # The link is all that keeps strangers out of a tournament that is not listed.
    shown = Q(tournament__access=Access.OPEN) | Q(tournament__club__in=visible_clubs(viewer))
    if viewer == player:
        shown |= Q(tournament__access=Access.LINK)
    played_out = Q(tournament__ends_at__lte=now, tournament__called_off="")
    entries = player.tournament_entries.filter(shown, played_out, wins__gt=0)
    return (
        entries.exclude(tournament__kind=TournamentKind.CHALLENGE)
        .annotate(place=place, ends_at=F("tournament__ends_at"))
        .alias(second=holders[1])
        .filter(place__isnull=False, second__isnull=False)
        .select_related("tournament")
        .order_by("-ends_at", "-id")
    )
