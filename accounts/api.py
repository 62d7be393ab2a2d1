from typing import Any

from django.contrib.auth import authenticate
from django.core.exceptions import ValidationError
from django.middleware.csrf import get_token
from rest_framework import exceptions, serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.services import create_guest, merge_guest, sign_up
from accounts.sessions import ensure_player, player_of
from accounts.tokens import issue_token


class Credentials(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=150)
    password = serializers.CharField(max_length=1024, trim_whitespace=False)


def _credentials(request: Request) -> dict[str, str]:
    serializer = Credentials(data=request.data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


def _with_new_token(user: User, status: int) -> Response:
    return Response({"token": issue_token(user), "username": user.username}, status)


def _identity(player: User | None) -> Response:
    return Response({"username": player and player.username, "guest": player and player.is_guest})


class GuestView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    def post(self, request: Request) -> Response:
        return _with_new_token(create_guest(), 201)


class SignUpView(APIView):
    permission_classes = (AllowAny,)

    def post(self, request: Request) -> Response:
        try:
            account = sign_up(**_credentials(request), visitor=player_of(request))
        except ValidationError as error:
            raise exceptions.ValidationError(error.message_dict) from None
        return _with_new_token(account, 201)


class LoginView(APIView):
    permission_classes = (AllowAny,)

    def post(self, request: Request) -> Response:
        account = authenticate(request, **_credentials(request))
        if account is None:
            raise exceptions.AuthenticationFailed("The name or the password is wrong.")
        merge_guest(player_of(request), account)
        return _with_new_token(account, 200)


class SessionView(APIView):
    permission_classes = (AllowAny,)

    def post(self, request: Request) -> Response:
        # DRF checks only those who are signed in, but no other site may start a session either.
        SessionAuthentication().enforce_csrf(request)
        return _identity(ensure_player(request._request))


class MeView(APIView):
    def get(self, request: Request) -> Response:
        get_token(request._request)
        return _identity(player_of(request))
