"""Tells a browser what became of a player who left it, so that what it stores can follow.

The word travels in a cookie, which `player/departures.js` reads and removes. So it waits for the
site's next page, even if that is the offline one.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth import user_logged_out
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from accounts.models import User

Handler = Callable[[HttpRequest], HttpResponse]


@dataclass
class _Visit:
    request: HttpRequest
    # By player: "out", "deleted", or the id of the account that a guest joined.
    fates: dict[int, str] = field(default_factory=dict)


_visit: ContextVar[_Visit | None] = ContextVar("visit", default=None)


def telling_departures(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # A program has no storage to put in order.
        visit = _Visit(request) if request.COOKIES else None
        token = _visit.set(visit)
        try:
            response = get_response(request)
        finally:
            _visit.reset(token)
        for player_id, fate in visit.fates.items() if visit else ():
            response.set_cookie(
                f"freecell_left_{player_id}",
                fate,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                samesite="Lax",
            )
        return response

    return middleware


def note_departure(player: User, fate: str) -> None:
    if visit := _visit.get():
        # The first word stands: a deletion ends with a sign-out.
        transaction.on_commit(partial(visit.fates.setdefault, player.pk, fate))


def is_visitor(player: User) -> bool:
    visit = _visit.get()
    return visit is not None and visit.request.user == player


@receiver(user_logged_out)
def _signed_out(user: User | None, **signal: Any) -> None:
    if user is not None and user.pk is not None:
        note_departure(user, "out")
