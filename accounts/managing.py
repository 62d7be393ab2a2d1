"""Changes to an account. A refusal is a ValidationError, keyed by the field at fault."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from knox.models import AuthToken
from rest_framework.request import Request

from accounts.lifecycle import follow_change, keepers
from accounts.locks import lock_players_wholly
from accounts.models import User
from accounts.services import (
    refusing_taken_name,
    require_good_name,
    require_good_password,
)
from accounts.signals import access_revoked
from accounts.tokens import revoke_personal_tokens, revoke_sign_in_tokens
from common.api.limits import Limit, spend


def confirm_password(request: HttpRequest | Request, player: User, password: str) -> None:
    """Guards what a borrowed browser must not do. A guest has no password to give."""
    if player.is_guest:
        return
    spend(Limit.PASSWORDS, request, player.username)
    if not player.check_password(password):
        raise ValidationError({"password": "That is not your password."})


@transaction.atomic
def rename(account: User, username: str) -> None:
    require_good_name(username)
    with refusing_taken_name():
        User.objects.filter(pk=account.pk).update(username=username)
    account.username = username
    follow_change(account)


def change_email(account: User, email: str) -> None:
    account.email = User.objects.normalize_email(email)
    account.save(update_fields=["email"])


@transaction.atomic
def change_password(
    account: User, new_password: str, *, revoke_tokens: bool, keep: AuthToken | None = None
) -> int:
    """Ends every session, and every token that came from signing in other than `keep`.

    With `revoke_tokens` it ends the personal ones too. Returns how many of those it ended.
    """
    require_good_password(new_password, account, field="new_password")
    account.set_password(new_password)
    account.save(update_fields=["password"])
    revoke_sign_in_tokens(account, keep)
    return revoke_personal_tokens(account) if revoke_tokens else 0


@transaction.atomic
def declare_bot(account: User) -> None:
    account.is_bot = True
    account.save(update_fields=["is_bot"])
    follow_change(account)


@transaction.atomic
def set_banned(player: User, banned: bool) -> None:
    """A ban hides the player and shuts them out. It deletes nothing, so it can be lifted."""
    player.is_active = not banned
    player.save(update_fields=["is_active"])
    follow_change(player)
    access_revoked.send(User, player_id=player.pk)


@transaction.atomic
def delete_player(player: User) -> None:
    lock_players_wholly([player.pk])
    for keeper in keepers():
        keeper.delete(player)
    User.objects.filter(pk=player.pk).delete()
    access_revoked.send(User, player_id=player.pk)
