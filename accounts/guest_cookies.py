"""A guest's way back: a random key in a cookie, of which the database has only the hash.

A session would not do. It is signed with SECRET_KEY, and every Django app on the same host, on any
port, overwrites its cookie. Each guest's cookie has a name of its own, so that two Arenas on one
host keep apart too.
"""

import secrets
from collections.abc import Mapping
from hashlib import sha256
from operator import attrgetter

from django.conf import settings
from django.db.models import CharField, DateField
from django.http import HttpRequest, HttpResponse
from rest_framework.request import Request

from accounts.models import User
from accounts.services import create_guest
from accounts.visits import LONGEST_ABSENCE, today
from common.prepared import Blank, PreparedQuery

_PREFIX = "freecell_guest_"
# Notes in `request.META` for the response: the key in use, and whether it has stopped working.
_KEY, _SPENT = "GUEST_KEY", "GUEST_KEY_SPENT"
# Each costs a query. A browser sends its newest cookies last.
MOST_KEYS = 20

_GUEST = PreparedQuery(
    lambda: User.objects.filter(
        key_digest=Blank("digest", CharField()),
        is_guest=True,
        is_active=True,
        last_visit__gte=Blank("since", DateField()),
    )
)


def _digest(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def remembered_guest(request: HttpRequest) -> User:
    """Makes a guest, whose key goes out with the response."""
    key = secrets.token_hex(32)
    guest = create_guest(_digest(key))
    request.META[_KEY] = key
    return guest


def _can_hold_a_key(name: str) -> bool:
    # For a guest from release 0.1.0, the key is the id of the session that they had.
    return name.startswith(_PREFIX) or name == settings.SESSION_COOKIE_NAME


def may_name_a_player(cookies: Mapping[str, str]) -> bool:
    return any(map(_can_hold_a_key, cookies))


def find_guest(request: HttpRequest) -> User | None:
    """The newest of this server's guests whose key the browser holds."""
    keys = [
        value.partition(".")[0] for name, value in request.COOKIES.items() if _can_hold_a_key(name)
    ]
    by_digest: dict[str | None, str] = {_digest(key): key for key in keys[-MOST_KEYS:]}
    since = today() - LONGEST_ABSENCE
    guests = [_GUEST.first(digest=digest, since=since) for digest in by_digest]
    guest = max(filter(None, guests), key=attrgetter("pk"), default=None)
    if guest:
        request.META[_KEY] = by_digest[guest.key_digest]
    return guest


def drop_guest_cookie(request: HttpRequest | Request) -> None:
    """For when the visiting guest is no more. A key that is merely unknown may be another's."""
    request.META[_SPENT] = True


def update_guest_cookie(request: HttpRequest, response: HttpResponse) -> None:
    key = request.META.get(_KEY)
    if key is None:
        return
    # The date makes the cookie differ, and so be renewed, once a day.
    name, value = _PREFIX + _digest(key)[:8], f"{key}.{today()}"
    if request.META.get(_SPENT):
        response.delete_cookie(name, samesite="Lax")
    elif request.COOKIES.get(name) != value:
        response.set_cookie(
            name,
            value,
            max_age=LONGEST_ABSENCE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
