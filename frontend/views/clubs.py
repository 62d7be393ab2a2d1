"""The list of clubs, and a club's page. They act through the API."""

from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.db.models import Case, When
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.sessions import player_of
from common import server_time
from common.api.addresses import site_address
from common.refusals import NotFoundError, RefusalError
from game.engine.variants import DIFFICULTIES
from game.races.dailies.schedule import utc_day
from game.social.clubs.inputs import ClubsQuery
from game.social.clubs.joining import club_on_offer, holds_invitation, open_invitations, was_removed
from game.social.clubs.presentation import LARGEST_FIRST, club_json, listed_clubs
from game.social.clubs.roles import members_of, visible_clubs
from game.social.friends.presence import playing_among
from game.social.groups import club_group
from game.social.models import CLUB_NAME_LENGTH, Club, Role
from leaderboards.boards import daily_board

CLUBS_PER_PAGE = 25
MEMBERS_PER_PAGE = 50
LEADERS_SHOWN = 5

# The same for a private club as for one that never was.
_NO_WAY_IN = (
    "There is no such club, or it is private and you are not in it. "
    "If your invitation link has stopped working, ask for a new one."
)
_BY_OFFICE = Case(When(role=Role.OWNER, then=0), When(role=Role.ADMIN, then=1), default=2)


@require_safe
@never_cache
@ensure_csrf_cookie
def clubs(request: HttpRequest) -> HttpResponse:
    viewer, now = player_of(request), server_time.now()
    search = ClubsQuery.read({"search": request.GET.get("search", "")})["search"]
    found = listed_clubs(viewer, search).filter(private=False).order_by(*LARGEST_FIRST)
    context: dict[str, Any] = {
        "search": search,
        "page": Paginator(found, CLUBS_PER_PAGE).get_page(request.GET.get("page")),
        "name_length": CLUB_NAME_LENGTH,
    }
    if viewer:
        context["own"] = listed_clubs(viewer, member=viewer).order_by(Lower("name"))
        context["invitations"] = open_invitations(now).filter(player=viewer).select_related("club")
    return render(request, "clubs/clubs.html", context)


@require_safe
@never_cache
@ensure_csrf_cookie
def club(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, now, invite = player_of(request), server_time.now(), request.GET.get("invite", "")
    try:
        found = club_on_offer(viewer, slug, invite, now)
    except NotFoundError:
        raise RefusalError("not_found", _NO_WAY_IN, status=404) from None
    shown = club_json(found, viewer, now)
    role, is_let_in = shown["role"], holds_invitation(found, viewer, invite, now)
    context = {
        "club": found,
        "shown": shown,
        "role": role,
        "invite": invite if invite == found.invite else "",
        "is_barred": not role and not is_let_in and was_removed(found, viewer),
    }
    if not visible_clubs(viewer).filter(pk=slug).exists():
        return render(request, "clubs/invitation.html", context)

    members = members_of(found).select_related("player")
    members = members.order_by(_BY_OFFICE, "player__name_key")
    page = Paginator(members, MEMBERS_PER_PAGE).get_page(request.GET.get("page"))
    playing = playing_among([each.player_id for each in page], now) if role else {}
    context |= {
        "page": page,
        "members": [
            (each, each.player_id in playing, bool(role and role.outranks(Role(each.role))))
            for each in page
        ],
        "dailies": _dailies(found, viewer, now),
        "name_length": CLUB_NAME_LENGTH,
    }
    if shown["invite"]:
        address = reverse("club", args=[slug], query={"invite": shown["invite"]})
        context["link"] = site_address(request) + address
        context["invited"] = open_invitations(now).filter(club=found).select_related("player")
    return render(request, "clubs/club.html", context)


def _dailies(club: Club, viewer: User | None, now: datetime) -> list[dict[str, Any]]:
    group, dailies = club_group(club), []
    for rules in DIFFICULTIES.values():
        board = daily_board(rules, utc_day(now)).within(group)
        rows = board.page(LEADERS_SHOWN).rows
        own = board.row_of(viewer, rows)
        query = urlencode({"board": "daily", "difficulty": rules.key, "club": club.slug})
        dailies.append(
            {
                "rules": rules,
                "rows": [*rows, own] if own and own not in rows else rows,
                "own": own,
                "url": f"{reverse('leaderboards')}?{query}",
            }
        )
    return dailies
