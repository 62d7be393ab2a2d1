from collections.abc import Callable
from typing import cast

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.utils.functional import SimpleLazyObject
from rest_framework.exceptions import AuthenticationFailed

from accounts.guest_cookies import update_guest_cookie
from accounts.membership import MembersOnlyError, is_open_to_all, require_admitted
from accounts.models import User
from accounts.sessions import player_by_cookies, player_of
from accounts.tokens import AnyTokenAuthentication
from accounts.visits import today
from common.api.errors import is_api, refusal_response
from common.sharing import SHARED_HEADER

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


def admitting_members(get_response: Handler) -> Handler:
    """On a private server, turns away all but members before any view runs."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not settings.MEMBERS_ONLY or is_open_to_all(request.path):
            return get_response(request)
        try:
            require_admitted(_caller(request))
        except MembersOnlyError as refusal:
            if is_api(request):
                return refusal_response(request, refusal)
            to_sign_in = redirect_to_login(request.get_full_path())
            add_never_cache_headers(to_sign_in)
            return to_sign_in
        response = get_response(request)
        # Neither our own copies nor a proxy's may give a member's page to the next visitor.
        del response[SHARED_HEADER]
        patch_cache_control(response, private=True)
        return response

    return middleware


def _caller(request: HttpRequest) -> User | None:
    """As the view will see them: in the API, a token comes before a cookie."""
    try:
        by_token = is_api(request) and AnyTokenAuthentication().authenticate(request)
    except AuthenticationFailed:
        return None
    return by_token[0] if by_token else player_of(request)
