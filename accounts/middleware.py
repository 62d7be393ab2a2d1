from collections.abc import Callable
from typing import cast

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from accounts.guest_cookies import update_guest_cookie
from accounts.models import User
from accounts.sessions import player_by_cookies
from accounts.visits import today

Handler = Callable[[HttpRequest], HttpResponse]


def recognising_guests(get_response: Handler) -> Handler:
    """Makes `request.user` the browser's guest, when nobody is signed in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        player = SimpleLazyObject(lambda: player_by_cookies(request) or AnonymousUser())
        request.user = cast(User, player)
        response = get_response(request)
        update_guest_cookie(request, response)
        if request.session.is_empty() and not request.session.modified:
            # Django would delete a cookie that it does not know. It may be another app's session,
            # or the only key of another Arena's guest.
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        return response

    return middleware


def rolling_session(get_response: Handler) -> Handler:
    """Renews a session on its first use each day, so a regular player stays signed in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        day = today().isoformat()
        session = request.session
        if session.accessed and SESSION_KEY in session and session.get("renewed") != day:
            session["renewed"] = day
        return response

    return middleware
