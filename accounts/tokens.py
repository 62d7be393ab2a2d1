"""API tokens, which are stored hashed, and what each kind may do."""

import re
from typing import Any

from django.db import transaction
from django.db.models import CharField, DateTimeField, QuerySet
from knox import auth
from knox.crypto import hash_token
from knox.models import AuthToken
from rest_framework.authentication import get_authorization_header
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from accounts.locks import lock_player
from accounts.models import PersonalToken, User
from accounts.signals import access_revoked
from accounts.visits import record_visit
from common import server_time
from common.prepared import Blank, PreparedQuery
from common.refusals import RefusalError

MAX_PERSONAL_TOKENS = 20

# Either word and then anything, or no word and what can only be a token. Other schemes, such as a
# proxy's Basic, are not meant for us.
_AUTHORIZATION = re.compile(rb"(?:token|bearer)(?:\s+|$)(.*)|([0-9a-f]{64})", re.IGNORECASE)

_LIVE_TOKEN: PreparedQuery[AuthToken] = PreparedQuery(
    lambda: AuthToken.objects.select_related("user", "personal").filter(
        pk=Blank("digest", CharField()), expiry__gt=Blank("now", DateTimeField())
    )
)


class ReadOnlyError(RefusalError):
    def __init__(self) -> None:
        super().__init__("read_only_token", "This token can only read.", status=403)


@transaction.atomic
def issue_token(user: User) -> str:
    lock_player(user.pk)
    _, token = AuthToken.objects.create(user)
    return str(token)


@transaction.atomic
def issue_personal_token(user: User, name: str, may_play: bool) -> tuple[PersonalToken, str]:
    """The record, and the secret, which cannot be had again."""
    lock_player(user.pk)
    if personal_tokens(user).count() >= MAX_PERSONAL_TOKENS:
        message = f"You have {MAX_PERSONAL_TOKENS} tokens. Revoke one first."
        raise RefusalError("too_many_tokens", message, status=409)
    credential, secret = AuthToken.objects.create(user)
    return PersonalToken.objects.create(credential=credential, name=name, may_play=may_play), secret


def live_tokens() -> QuerySet[AuthToken]:
    return AuthToken.objects.filter(expiry__gt=server_time.now())


def live_token(digest: str) -> AuthToken | None:
    return _LIVE_TOKEN.first(digest=digest, now=server_time.now())


def personal_tokens(user: User) -> QuerySet[PersonalToken]:
    theirs = live_tokens().filter(user=user)
    return PersonalToken.objects.filter(credential__in=theirs).select_related("credential")


def revoke_sign_in_tokens(user: User, keep: AuthToken | None = None) -> None:
    """For when the password that earned them changes."""
    AuthToken.objects.filter(user=user, personal=None).exclude(pk=keep and keep.pk).delete()
    access_revoked.send(User, player_id=user.pk)


def revoke_personal_tokens(user: User) -> int:
    """Returns how many there were."""
    count = personal_tokens(user).count()
    AuthToken.objects.filter(user=user, personal__isnull=False).delete()
    return count


def is_personal(credential: AuthToken | None) -> bool:
    return hasattr(credential, "personal")


def may_play(credential: AuthToken | None) -> bool:
    """Takes a request's `auth`, which is None for a session."""
    return credential is None or not is_personal(credential) or credential.personal.may_play


def record_use(credential: AuthToken) -> None:
    """A read-only token is no sign that its owner is there."""
    if may_play(credential):
        record_visit(credential.user)


class AnyTokenAuthentication(auth.TokenAuthentication):
    def authenticate(self, request: Any) -> tuple[User, AuthToken] | None:
        given = _AUTHORIZATION.fullmatch(get_authorization_header(request).strip())
        return self.authenticate_credentials(given[1] or given[2] or b"") if given else None

    def authenticate_credentials(self, token: bytes) -> tuple[User, AuthToken]:
        """One query. Knox's own also reads all the player's other tokens, to sweep them."""
        credential = live_token(hash_token(token.decode("latin1")))
        if credential is None:
            raise AuthenticationFailed("Invalid token.")
        self.renew_token(credential)
        found = self.validate_user(credential)
        record_use(credential)
        return found


class TokenAuthentication(AnyTokenAuthentication):
    """Keeps read-only tokens to reading. A permission would be lost by views with their own."""

    def authenticate(self, request: Request) -> tuple[User, AuthToken] | None:
        found = super().authenticate(request)
        if found and request.method not in SAFE_METHODS and not may_play(found[1]):
            raise ReadOnlyError
        return found


class NotPersonalToken(BasePermission):
    message = "A personal token cannot manage the account. Sign in to do this."
    code = "personal_token"

    def has_permission(self, request: Request, view: Any) -> bool:
        return not is_personal(request.auth)


class ManagesAccount(NotPersonalToken):
    """A session, or a token from signing in."""

    def has_permission(self, request: Request, view: Any) -> bool:
        return request.user.is_authenticated and super().has_permission(request, view)
