"""Finding and following players, and the inbox. The pages act through the API."""

from datetime import datetime
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.sessions import player_of
from common import server_time
from game.engine.variants import DIFFICULTIES
from game.social.friends.api import SearchQuery
from game.social.friends.presentation import FriendsDailyJson, acquaintances_json, friends_json
from game.social.friends.privacy import privacy_json
from game.social.friends.searching import players_starting_with
from game.social.friends.ties import followers_of, ties_of
from game.social.inbox.presentation import NEWEST_FIRST, notices_json, notices_of
from game.social.models import Stance

FOLLOWERS_PER_PAGE = 20
NOTICES_PER_PAGE = 30


@require_safe
@never_cache
@ensure_csrf_cookie
def friends(request: HttpRequest) -> HttpResponse:
    viewer, search = player_of(request), request.GET.get("search", "").strip()
    context: dict[str, Any] = {"search": search, "difficulties": DIFFICULTIES.values()}
    if search:
        found = players_starting_with(SearchQuery.read({"search": search})["search"])
        context["found"] = acquaintances_json(found, viewer)
    if viewer:
        followers = followers_of(viewer).select_related("player").order_by("-pk")
        page = Paginator(followers, FOLLOWERS_PER_PAGE).get_page(request.GET.get("page"))
        context |= {
            "friends": _friends(viewer, server_time.now()),
            "page": page,
            "followers": acquaintances_json([tie.player for tie in page], viewer),
            "blocked": acquaintances_json(_others(viewer, Stance.BLOCKING), viewer),
            "privacy": privacy_json(viewer),
        }
    return render(request, "friends/friends.html", context)


@require_safe
@never_cache
@ensure_csrf_cookie
def inbox(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {}
    if viewer := player_of(request):
        notices = notices_of(viewer.pk).order_by(*NEWEST_FIRST)
        page = Paginator(notices, NOTICES_PER_PAGE).get_page(request.GET.get("page"))
        context = {"page": page, "notices": list(zip(page, notices_json(page), strict=True))}
    return render(request, "friends/inbox.html", context)


def _others(viewer: User, stance: Stance) -> list[User]:
    others = (tie.other for tie in ties_of(viewer, stance).select_related("other"))
    return sorted(others, key=lambda other: other.name_key or "")


def _friends(viewer: User, now: datetime) -> list[dict[str, Any]]:
    """Those playing come first, then those who have been at today's dailies."""
    rows = friends_json(_others(viewer, Stance.FOLLOWING), viewer, now)
    rows.sort(key=lambda row: (not row["playing"], not row["dailies"]))
    return [{**row, "cells": _by_difficulty(row["dailies"])} for row in rows]


def _by_difficulty(dailies: list[FriendsDailyJson]) -> list[FriendsDailyJson | None]:
    played = {daily["difficulty"]: daily for daily in dailies}
    return [played.get(key) for key in DIFFICULTIES]
