"""Who is opening a WebSocket."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, QueryDict, parse_cookie
from knox.models import AuthToken
from rest_framework.exceptions import AuthenticationFailed

from accounts.locks import NotAuthenticatedError
from accounts.models import User
from accounts.sessions import player_by_cookies
from accounts.tickets import redeem_ticket
from accounts.tokens import AnyTokenAuthentication, live_token, may_play, record_use
from common import server_time


@dataclass(frozen=True)
class Caller:
    player: User | None = None
    # False only for a read-only token. What nobody may do is each socket's own business.
    may_play: bool = True
    # Asks the database whether the token or cookie still counts. A socket that stays open from
    # one day to the next is thereby a visit.
    still_valid: Callable[[], bool] = lambda: True


def identify(scope: Mapping[str, Any]) -> Caller:
    """By ticket, else by token, else by cookie. Raises for a bad ticket or token."""
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    if credential := _by_ticket(scope) or _by_token(headers):
        return Caller(credential.user, may_play(credential), lambda: _is_live(credential.pk))

    # A browser sends our cookies from any site's page, so they count only from our own.
    if not _is_same_origin(headers):
        return Caller()
    cookies = parse_cookie(headers.get("cookie", ""))
    player = _by_cookies(cookies)
    return Caller(player, still_valid=lambda: _by_cookies(cookies) == player)


def _by_ticket(scope: Mapping[str, Any]) -> AuthToken | None:
    ticket = QueryDict(scope.get("query_string")).get("ticket")
    if ticket is None:
        return None
    credential = redeem_ticket(ticket, server_time.now())
    if credential is None or not credential.user.is_active:
        raise NotAuthenticatedError("That ticket is wrong, used or out of date.")
    return credential


def _by_token(headers: dict[str, str]) -> AuthToken | None:
    request = HttpRequest()
    request.META["HTTP_AUTHORIZATION"] = headers.get("authorization", "")
    try:
        found = AnyTokenAuthentication().authenticate(request)
    except AuthenticationFailed as error:
        raise NotAuthenticatedError(str(error)) from None
    return found and found[1]


def _is_live(digest: str) -> bool:
    credential = live_token(digest)
    if credential is None or not credential.user.is_active:
        return False
    record_use(credential)
    return True


def _by_cookies(cookies: dict[str, str]) -> User | None:
    request = HttpRequest()
    request.COOKIES = cookies
    request.session = SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    return player_by_cookies(request)


def _is_same_origin(headers: dict[str, str]) -> bool:
    origin = headers.get("origin")
    if origin is None:  # Not a browser.
        return True
    return origin == settings.PUBLIC_URL or origin.partition("://")[2] == headers.get("host")
