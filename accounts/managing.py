"""Changes to an account. A refusal is a ValidationError, keyed by the field at fault."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from knox.models import AuthToken
from rest_framework.request import Request

from accounts.models import User
from accounts.services import (
    lock_player,
    refusing_taken_name,
    require_good_name,
    require_good_password,
)
from accounts.signals import access_revoked, player_changed, player_leaving
from accounts.tokens import revoke_sign_in_tokens
from config.api.limits import Limit, spend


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
    player_changed.send(User, player=account)


def change_email(account: User, email: str) -> None:
    account.email = User.objects.normalize_email(email)
    account.save(update_fields=["email"])


@transaction.atomic
def change_password(account: User, new_password: str, keep: AuthToken | None = None) -> None:
    """Ends every session, and every token that came from signing in other than `keep`."""
    require_good_password(new_password, account, field="new_password")
    account.set_password(new_password)
    account.save(update_fields=["password"])
    revoke_sign_in_tokens(account, keep)


@transaction.atomic
def declare_bot(account: User) -> None:
    account.is_bot = True
    account.save(update_fields=["is_bot"])
    player_changed.send(User, player=account)


@transaction.atomic
def set_banned(player: User, banned: bool) -> None:
    """A ban hides the player and shuts them out. It deletes nothing, so it can be lifted."""
    player.is_active = not banned
    player.save(update_fields=["is_active"])
    player_changed.send(User, player=player)
    access_revoked.send(User, player_id=player.pk)


@transaction.atomic
def delete_player(player: User) -> None:
    lock_player(player.pk)
    player_leaving.send(User, player=player)
    User.objects.filter(pk=player.pk).delete()
    access_revoked.send(User, player_id=player.pk)
