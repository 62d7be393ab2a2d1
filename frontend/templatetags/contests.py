"""What tournaments add to other pages, and how their lengths are written."""

from collections import Counter
from typing import Any

from django import template
from django.template.defaultfilters import pluralize

from accounts.models import User
from accounts.sessions import player_of
from common import server_time
from frontend.tournament_lists import listed_rows
from game.social.models import Club
from game.tournaments.api.season_views import table_json
from game.tournaments.audience import is_admin
from game.tournaments.challenges import HeadToHeadJson, head_to_head
from game.tournaments.listing import in_phase, of_club
from game.tournaments.models import TournamentPhase
from game.tournaments.podiums import podiums_of
from game.tournaments.seasons import featured_season

FINISHED_SHOWN = 3
SEASON_ROWS_SHOWN = 10
PODIUMS_SHOWN = 8

register = template.Library()


@register.filter
def length_of(minutes: int) -> str:
    """In the largest unit that divides it."""
    units = (("day", 1440), ("hour", 60), ("minute", 1))
    unit, count = next((unit, minutes // size) for unit, size in units if minutes % size == 0)
    return f"{count} {unit}{pluralize(count)}"


@register.simple_tag(takes_context=True)
def contests_of(context: template.RequestContext, club: Club) -> dict[str, Any]:
    viewer, now = player_of(context.request), server_time.now()
    finished = in_phase(of_club(club), TournamentPhase.FINISHED, now)[:FINISHED_SHOWN]
    season = featured_season(list(club.seasons.all()), now.date())
    table = table_json(season, viewer, now) if season else None
    leaders = table["results"][:SEASON_ROWS_SHOWN] if table else []
    if table and table["me"] and table["me"] not in leaders:
        leaders.append(table["me"])
    return {
        "rows": listed_rows([*in_phase(of_club(club), None, now), *finished], viewer, now),
        "has_finished": bool(finished),
        "season": season,
        "leaders": leaders,
        "is_admin": is_admin(club, viewer),
    }


@register.simple_tag(takes_context=True)
def record_against(context: template.RequestContext, player: User) -> HeadToHeadJson | None:
    viewer = player_of(context.request)
    return head_to_head(viewer, player, server_time.now()) if viewer else None


@register.simple_tag(takes_context=True)
def podiums(context: template.RequestContext, player: User) -> dict[str, Any]:
    entries = list(podiums_of(player, player_of(context.request), server_time.now()))
    medals = Counter(entry.place for entry in entries)
    return {"latest": entries[:PODIUMS_SHOWN], "medals": sorted(medals.items())}
