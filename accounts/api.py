"""Becoming somebody, and finding out who you are."""

from typing import TypedDict

from django.contrib.auth import authenticate, logout
from django.core.exceptions import ValidationError
from django.middleware.csrf import get_token
from rest_framework import exceptions, serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.backends import BannedError
from accounts.guest_cookies import drop_guest_cookie
from accounts.lifecycle import MergeNote
from accounts.models import User
from accounts.services import create_guest, merge_guest, sign_up
from accounts.sessions import ensure_player, player_of
from accounts.tickets import TICKET_LIFETIME, issue_ticket
from accounts.tokens import AnyTokenAuthentication, ManagesAccount, NotPersonalToken, issue_token
from common import server_time
from common.api.endpoints import Endpoint
from common.api.inputs import Input
from common.api.limits import Limit


class CredentialsInput(Input):
    example = {"username": "YourName", "password": "a phrase of your own"}

    username = serializers.CharField(max_length=150)
    password = serializers.CharField(max_length=1024, trim_whitespace=False)
    keep_games = serializers.BooleanField(
        default=True, help_text="False leaves a calling guest, and their games, as they are."
    )


class SignUpInput(CredentialsInput):
    invitation = serializers.CharField(
        max_length=64, required=False, help_text="Needed on a server that is for members only."
    )


class SignedInJson(TypedDict):
    token: str
    player: str
    username: str


class LoginJson(SignedInJson):
    """`merged` lists the games that count differently now that a guest's have joined."""

    merged: list[MergeNote]


class IdentityJson(TypedDict):
    """All are null for nobody. `id` and `player` outlast a change of name, and signing up."""

    id: int | None
    player: str | None
    username: str | None
    guest: bool | None


class TicketJson(TypedDict):
    ticket: str
    expires_in_s: int


def _with_new_token(user: User) -> SignedInJson:
    return SignedInJson(token=issue_token(user), player=user.public_id, username=user.username)


def _identity(player: User | None) -> Response:
    if player is None:
        return Response(IdentityJson(id=None, player=None, username=None, guest=None))
    return Response(
        IdentityJson(
            id=player.pk, player=player.public_id, username=player.username, guest=player.is_guest
        )
    )


class GuestView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @Endpoint("create_guest", returns={201: SignedInJson}, limit=Limit.GUESTS)
    def post(self, request: Request) -> Response:
        """Become a guest.

        A guest plays and ranks under a made-up name, and lives in this token.
        """
        return Response(_with_new_token(create_guest()), 201)


class SignUpView(APIView):
    permission_classes = (NotPersonalToken,)

    @Endpoint("sign_up", returns={201: SignedInJson}, body=SignUpInput, limit=Limit.SIGN_UPS)
    def post(self, request: Request) -> Response:
        """Make an account.

        A calling guest becomes the account, and so keeps their games, unless `keep_games` is false.
        """
        given = SignUpInput.read(request.data)
        visitor = player_of(request) if given.pop("keep_games") else None
        try:
            account = sign_up(**given, visitor=visitor)
        except ValidationError as error:
            raise exceptions.ValidationError(error.message_dict) from None
        if visitor:
            drop_guest_cookie(request)
        return Response(_with_new_token(account), 201)


class LoginView(APIView):
    permission_classes = (NotPersonalToken,)

    @Endpoint("sign_in", returns=LoginJson, body=CredentialsInput)
    def post(self, request: Request) -> Response:
        """Sign in.

        A calling guest's games join the account, unless `keep_games` is false. Spends the
        `sign_ins` and `passwords` limits.
        """
        given = CredentialsInput.read(request.data)
        visitor = player_of(request) if given.pop("keep_games") else None
        try:
            account = authenticate(request, **given)
        except BannedError as error:
            raise exceptions.AuthenticationFailed(error.message, "banned") from None
        if account is None:
            raise exceptions.AuthenticationFailed("The name or the password is wrong.")
        merged = merge_guest(visitor, account)
        if visitor:
            drop_guest_cookie(request)
        answer: LoginJson = {**_with_new_token(account), "merged": merged}
        return Response(answer)


class LogoutView(APIView):
    permission_classes = (ManagesAccount,)

    @Endpoint("sign_out", returns={204: None})
    def post(self, request: Request) -> Response:
        """Sign out.

        Ends the calling token or session, and closes its sockets. A guest cannot come back.
        """
        if request.auth:
            request.auth.delete()
        else:
            logout(request._request)
        return Response(status=204)


class SessionView(APIView):
    permission_classes = (AllowAny,)

    @Endpoint("ensure_session", returns=IdentityJson)
    def post(self, request: Request) -> Response:
        """Start a guest session.

        For this site's own pages: it needs the CSRF token, and sets the guest's cookie. A caller
        who is somebody stays so.
        """
        # DRF checks only those who are signed in, but no other site may start a session either.
        SessionAuthentication().enforce_csrf(request)
        return _identity(ensure_player(request._request))


class TicketView(APIView):
    # A read-only token may watch, and its ticket can do no more than that.
    authentication_classes = (AnyTokenAuthentication,)
    permission_classes = (IsAuthenticated,)

    @Endpoint("create_socket_ticket", returns={201: TicketJson})
    def post(self, request: Request) -> Response:
        """Get a ticket for one socket.

        A browser cannot put a header on a WebSocket. Open `/ws/…?ticket=…` instead, and the socket
        has this token's rights.
        """
        ticket = issue_ticket(request.auth, server_time.now())
        return Response(TicketJson(ticket=ticket, expires_in_s=TICKET_LIFETIME.seconds), 201)


class MeView(APIView):
    @Endpoint("get_me", returns=IdentityJson)
    def get(self, request: Request) -> Response:
        """Find out who you are.

        It also sets the `csrftoken` cookie.
        """
        get_token(request._request)
        return _identity(player_of(request))
