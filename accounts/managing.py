"""Changes to an account. A refusal is a ValidationError, keyed by the field at fault."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from knox.models import AuthToken
from rest_framework.request import Request

from accounts.backlog import follow_change, retire
from accounts.former_names import note_rename
from accounts.lifecycle import keepers
from accounts.locks import lock_player, lock_players_wholly
from accounts.models import Backlog, User
from accounts.name_columns import name_columns
from accounts.services import (
    chosen_name,
    refusing_taken_name,
    require_good_password,
)
from accounts.signals import access_revoked
from accounts.spelling import name_key
from accounts.tokens import revoke_personal_tokens, revoke_sign_in_tokens
from common.api.limits import Limit, spend


def confirm_password(request: HttpRequest | Request, player: User, password: str) -> None:
    """Guards what a borrowed browser must not do. A guest has no password to give."""
    if player.is_guest:
        return
    spend(Limit.PASSWORDS, request, name_key(player.username))
    if not player.check_password(password):
        raise ValidationError({"password": "That is not your password."})


def rename(account: User, username: str) -> None:
    username = chosen_name(username, account.username)
    with transaction.atomic(), refusing_taken_name():
        old_name = lock_player(account.pk).username
        User.objects.filter(pk=account.pk).update(**name_columns(username))
        note_rename(account.pk, old_name, username)
    account.username = username
    announce_name(account)


def announce_name(player: User) -> None:
    for keeper in keepers():
        keeper.rename(player)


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
    _change_standing(account, is_bot=True)


@transaction.atomic
def set_banned(player: User, banned: bool) -> None:
    """A ban hides the player and shuts them out. It deletes nothing, so it can be lifted."""
    _change_standing(player, is_active=not banned)
    access_revoked.send(User, player_id=player.pk)


def _change_standing(player: User, **changes: bool) -> None:
    lock_player(player.pk)
    User.objects.filter(pk=player.pk).update(**changes)
    player.refresh_from_db(fields=["is_active", "is_bot"])
    follow_change(player)


@transaction.atomic
def delete_player(player: User) -> None:
    """A guest whose games are still on their way to this account goes with it."""
    joining = Backlog.objects.filter(heir=player).values_list("player", flat=True)
    if doomed := lock_players_wholly([player.pk, *joining]).get(player.pk):
        for leaving in (*User.objects.filter(pk__in=joining), doomed):
            for keeper in reversed(keepers()):
                keeper.delete(leaving)
            retire(leaving)
