"""Players in a browser."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth import get_user
from django.http import HttpRequest, HttpResponseBase
from rest_framework.request import Request

from accounts.guest_cookies import drop_guest_cookie, find_guest, remembered_guest
from accounts.models import User
from accounts.services import merge_guest
from accounts.visits import record_visit
from common.api.limits import Limit, spend

View = Callable[..., HttpResponseBase]


def player_by_cookies(request: HttpRequest) -> User | None:
    """The account that is signed in, or else the browser's guest. It counts as a visit."""
    user = get_user(request)
    player = user if isinstance(user, User) else find_guest(request)
    if player:
        record_visit(player)
    return player


def player_of(request: HttpRequest | Request) -> User | None:
    return request.user if isinstance(request.user, User) else None


def ensure_player(request: HttpRequest) -> User:
    """The visitor, who becomes a guest if they are nobody yet."""
    player = player_of(request)
    if player is None:
        spend(Limit.GUESTS, request)
        player = request.user = remembered_guest(request)
    return player


def joining_guest(request: HttpRequest) -> User | None:
    """The visiting guest, unless the form says that their games are somebody else's."""
    player = player_of(request)
    return player if player and player.is_guest and "not_my_games" not in request.POST else None


def keeping_guest_games(sign_in_view: View) -> View:
    """Wraps a view that signs people in, so that the guest they were joins their account."""

    @wraps(sign_in_view)
    def view(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        guest = joining_guest(request)
        response = sign_in_view(request, *args, **kwargs)
        account = player_of(request)
        if guest and account and account != guest:
            for message in dict.fromkeys(note["message"] for note in merge_guest(guest, account)):
                messages.info(request, message)
            drop_guest_cookie(request)
        return response

    return view
