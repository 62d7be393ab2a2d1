"""Who is opening a WebSocket."""

from collections.abc import Iterable

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, parse_cookie

from accounts.models import User
from accounts.tokens import TokenAuthentication


def identify(raw_headers: Iterable[tuple[bytes, bytes]]) -> User | None:
    """The token's owner, else the session's. Raises AuthenticationFailed for a bad token."""
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in raw_headers}
    request = HttpRequest()
    request.method = "GET"
    request.META["HTTP_AUTHORIZATION"] = headers.get("authorization", "")
    if credentials := TokenAuthentication().authenticate(request):
        return credentials[0]

    # A browser sends our cookies from any site's page, so they count only from our own.
    if not _is_same_origin(headers):
        return None
    cookies = parse_cookie(headers.get("cookie", ""))
    request.session = SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    user = get_user(request)
    return user if isinstance(user, User) else None


def _is_same_origin(headers: dict[str, str]) -> bool:
    origin = headers.get("origin")
    if origin is None:  # Not a browser.
        return True
    return origin == settings.PUBLIC_URL or origin.partition("://")[2] == headers.get("host")
