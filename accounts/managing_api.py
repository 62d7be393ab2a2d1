"""The routes with which players look after their own accounts."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypedDict, cast

from django.contrib.auth import logout, update_session_auth_hash
from django.core.exceptions import ValidationError
from rest_framework import exceptions, serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import emails, managing, resets
from accounts.models import User
from accounts.tokens import ManagesAccount
from common.api.endpoints import Endpoint
from common.api.inputs import Input
from common.api.limits import Limit
from common.api.shapes import Moment
from common.refusals import RefusalError


def _password_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=1024, trim_whitespace=False, **options)


class NameInput(Input):
    example = {"username": "YourNewName"}

    username = serializers.CharField(max_length=150)


class ConfirmationInput(Input):
    example = {"password": "a phrase of your own"}

    password = _password_field(
        default="", allow_blank=True, help_text="The present one. A guest has none."
    )


class EmailInput(ConfirmationInput):
    example = ConfirmationInput.example | {"email": "you@example.com"}

    email = serializers.EmailField(max_length=254, allow_blank=True, help_text="Blank for none.")


class EmailCodeInput(Input):
    example = {"code": "from-the-link"}

    code = serializers.CharField(max_length=100, help_text="The last part of the link.")


class PasswordInput(ConfirmationInput):
    example = ConfirmationInput.example | {"new_password": "another phrase of yours"}

    new_password = _password_field()
    revoke_tokens = serializers.BooleanField(default=False, help_text="End personal tokens too.")


class ResetRequestInput(Input):
    example = {"email": "you@example.com"}

    email = serializers.EmailField(max_length=254)


class ResetInput(Input):
    example = {"code": "from-the-link", "new_password": "another phrase of yours"}

    code = serializers.CharField(max_length=100, help_text="The last part of the link.")
    new_password = _password_field()


class AccountJson(TypedDict):
    """A password reset goes to `email`, and never to `unconfirmed_email`."""

    player: str
    username: str
    email: str | None
    unconfirmed_email: str | None
    guest: bool
    bot: bool
    joined_at: Moment


def account_json(player: User) -> AccountJson:
    return {
        "player": player.public_id,
        "username": player.username,
        "email": player.email or None,
        "unconfirmed_email": player.unconfirmed_email or None,
        "guest": player.is_guest,
        "bot": player.is_bot,
        "joined_at": player.date_joined.isoformat(),
    }


@contextmanager
def reporting_fields() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise exceptions.ValidationError(error.message_dict) from None


def _account(request: Request) -> User:
    player = cast(User, request.user)
    if player.is_guest:
        raise RefusalError("guest", "A guest has no account to change. Sign up first.", status=403)
    return player


class _OwnAccountView(APIView):
    permission_classes = (ManagesAccount,)


class AccountView(_OwnAccountView):
    @Endpoint("get_account", returns=AccountJson)
    def get(self, request: Request) -> Response:
        """Your account."""
        return Response(account_json(cast(User, request.user)))


class NameView(_OwnAccountView):
    @Endpoint("change_name", returns=AccountJson, body=NameInput, limit=Limit.RENAMES)
    def post(self, request: Request) -> Response:
        """Change your name.

        For 30 days the old one still leads to you, and nobody else can take it.
        """
        account = _account(request)
        with reporting_fields():
            managing.rename(account, NameInput.read(request.data)["username"])
        return Response(account_json(account))


class EmailView(_OwnAccountView):
    @Endpoint("change_email", returns=AccountJson, body=EmailInput)
    def post(self, request: Request) -> Response:
        """Set or remove the address to which a password reset goes.

        A new address is mailed a link, and is `unconfirmed_email` until you confirm it. Sending it
        again mails another link.
        """
        account, given = _account(request), EmailInput.read(request.data)
        with reporting_fields():
            managing.confirm_password(request, account, given["password"])
            emails.change_email(request, account, given["email"])
        return Response(account_json(account))


class EmailConfirmationView(_OwnAccountView):
    @Endpoint("confirm_email", returns=AccountJson, body=EmailCodeInput)
    def post(self, request: Request) -> Response:
        """Confirm your new address, with the link that was mailed to it."""
        with reporting_fields():
            account = emails.confirm_email(_account(request), **EmailCodeInput.read(request.data))
        return Response(account_json(account))


class PasswordView(_OwnAccountView):
    @Endpoint("change_password", returns={204: None}, body=PasswordInput)
    def post(self, request: Request) -> Response:
        """Change your password, which signs you out everywhere else."""
        account, given = _account(request), PasswordInput.read(request.data)
        with reporting_fields():
            managing.confirm_password(request, account, given["password"])
            managing.change_password(
                account,
                given["new_password"],
                revoke_tokens=given["revoke_tokens"],
                keep=request.auth,
            )
        if request.auth is None:
            update_session_auth_hash(request._request, account)
        return Response(status=204)


class BotView(_OwnAccountView):
    @Endpoint("declare_bot", returns=AccountJson, body=ConfirmationInput)
    def post(self, request: Request) -> Response:
        """Declare this account a bot. That cannot be undone."""
        account = _account(request)
        with reporting_fields():
            managing.confirm_password(request, account, **ConfirmationInput.read(request.data))
        managing.declare_bot(account)
        return Response(account_json(account))


class DeletionView(_OwnAccountView):
    @Endpoint("delete_account", returns={204: None}, body=ConfirmationInput)
    def post(self, request: Request) -> Response:
        """Delete yourself, with all your games and results. That cannot be undone."""
        player = cast(User, request.user)
        with reporting_fields():
            managing.confirm_password(request, player, **ConfirmationInput.read(request.data))
        managing.delete_player(player)
        if request.auth is None:
            logout(request._request)
        return Response(status=204)


class ResetRequestView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @Endpoint("request_reset", returns={204: None}, body=ResetRequestInput, refuses=(409,))
    def post(self, request: Request) -> Response:
        """Mail a link for choosing a new password. The answer is the same for any address."""
        resets.mail_reset_links(request, ResetRequestInput.read(request.data)["email"])
        return Response(status=204)


class ResetView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @Endpoint("reset_password", returns={204: None}, body=ResetInput, limit=Limit.SIGN_INS)
    def post(self, request: Request) -> Response:
        """Choose a new password with a reset link, which ends every session and token."""
        with reporting_fields():
            resets.reset_password(**ResetInput.read(request.data))
        return Response(status=204)
