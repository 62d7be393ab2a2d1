"""Players in a browser."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponseBase
from rest_framework.request import Request

from accounts.models import User
from accounts.services import create_guest, merge_guest
from config.api.limits import Limit, spend

View = Callable[..., HttpResponseBase]


def player_of(request: HttpRequest | Request) -> User | None:
    return request.user if isinstance(request.user, User) else None


def ensure_player(request: HttpRequest) -> User:
    """The visitor, who becomes a guest if they are nobody yet."""
    player = player_of(request)
    if player is None:
        spend(Limit.GUESTS, request)
        player = create_guest()
        login(request, player)
    return player


def keeping_guest_games(sign_in_view: View) -> View:
    """Wraps a view that signs people in, so that the guest they were joins their account."""

    @wraps(sign_in_view)
    def view(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        visitor = player_of(request)
        response = sign_in_view(request, *args, **kwargs)
        if account := player_of(request):
            merge_guest(visitor, account)
        return response

    return view
