"""The routes for personal tokens, which the account page uses."""

from typing import Literal, TypedDict, cast

from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.managing import confirm_password
from accounts.managing_api import reporting_fields
from accounts.models import PersonalToken, User
from accounts.tokens import ManagesAccount, issue_personal_token, personal_tokens
from common.api.endpoints import Endpoint
from common.api.inputs import Input
from common.api.shapes import Moment

_PREFIX_LENGTH = 6


class TokenInput(Input):
    example = {"name": "My bot", "scope": "play"}

    name = serializers.CharField(
        max_length=PersonalToken._meta.get_field("name").max_length, help_text="What it is for."
    )
    scope = serializers.ChoiceField(["read", "play"], default="read")
    password = serializers.CharField(
        max_length=1024,
        trim_whitespace=False,
        default="",
        allow_blank=True,
        help_text="Needed with an account's session, and not with a token.",
    )


class TokenJson(TypedDict):
    """`prefix` is how the secret begins. Using a token puts off `expires_at`."""

    id: int
    name: str
    scope: Literal["read", "play"]
    prefix: str
    created_at: Moment
    expires_at: Moment


class NewTokenJson(TokenJson):
    """`token` is the secret. Only its hash is stored, so it is never shown again."""

    token: str


class TokenListJson(TypedDict):
    results: list[TokenJson]


def _token_json(token: PersonalToken) -> TokenJson:
    return {
        "id": token.pk,
        "name": token.name,
        "scope": "play" if token.may_play else "read",
        "prefix": token.credential.token_key[:_PREFIX_LENGTH],
        "created_at": token.credential.created.isoformat(),
        "expires_at": token.credential.expiry.isoformat(),
    }


def _token_list(request: Request) -> Response:
    tokens = personal_tokens(cast(User, request.user)).order_by("-pk")
    return Response(TokenListJson(results=list(map(_token_json, tokens))))


class TokensView(APIView):
    permission_classes = (ManagesAccount,)

    @Endpoint("list_tokens", returns=TokenListJson)
    def get(self, request: Request) -> Response:
        """List your personal tokens."""
        return _token_list(request)

    @Endpoint("create_token", returns={201: NewTokenJson}, body=TokenInput, refuses=(409,))
    def post(self, request: Request) -> Response:
        """Make a personal token.

        It can read as you, or also play as you. It can never manage the account or its tokens.
        """
        player, wanted = cast(User, request.user), TokenInput.read(request.data)
        if request.auth is None:
            with reporting_fields():
                confirm_password(request, player, wanted["password"])
        token, secret = issue_personal_token(
            player, wanted["name"], may_play=wanted["scope"] == "play"
        )
        answer: NewTokenJson = {**_token_json(token), "token": secret}
        return Response(answer, 201, headers={"Cache-Control": "no-store"})


class RevokeTokenView(APIView):
    permission_classes = (ManagesAccount,)

    @Endpoint("revoke_token", returns=TokenListJson)
    def post(self, request: Request, token_id: int) -> Response:
        """Revoke a personal token.

        Its sockets close. The answer lists the tokens that remain.
        """
        token = personal_tokens(cast(User, request.user)).filter(pk=token_id).first()
        if token is None:
            raise exceptions.NotFound("There is no such token.")
        token.credential.delete()
        return _token_list(request)
