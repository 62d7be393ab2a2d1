"""How players come to be: as guests, by signing up, and by joining the two."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from accounts.backlog import retire
from accounts.former_names import is_held, note_rename, require_not_held
from accounts.lifecycle import MergeNote, keepers
from accounts.locks import lock_players_wholly
from accounts.membership import require_admitted
from accounts.models import NAME_TAKEN, User
from accounts.name_columns import name_columns
from accounts.names import NAME_RESERVED, guest_name, is_reserved, validate_name
from accounts.signals import access_revoked, signing_up
from accounts.spelling import look_alike, normalised
from accounts.visits import today


def create_guest(key_digest: str | None = None) -> User:
    require_admitted(None)
    # Numbers get longer as the short ones run out.
    for digits in range(2, 9):
        if is_held(name := guest_name(digits)):
            continue
        with suppress(IntegrityError), transaction.atomic():
            return User.objects.create(
                username=name,
                password=make_password(None),
                is_guest=True,
                key_digest=key_digest,
                last_visit=today(),
            )
    raise IntegrityError("No guest name was free.")


def sign_up(
    username: str, password: str, visitor: User | None = None, invitation: str = ""
) -> User:
    """Makes an account. A visiting guest becomes it, and so keeps their games.

    Raises ValidationError, keyed by `username` or `password`.
    """
    username = chosen_name(username)
    account = User(username=username)
    require_good_password(password, account, field="password")
    account.set_password(password)
    with transaction.atomic(), refusing_taken_name():
        signing_up.send(User, invitation=invitation)
        # Of two sign-ups by one guest, the second finds no guest, and makes an account of its own.
        if visitor and User.objects.filter(pk=visitor.pk, is_guest=True, fate=None).update(
            **name_columns(username),
            password=account.password,
            is_guest=False,
            key_digest=None,
            last_visit=None,
        ):
            note_rename(visitor.pk, visitor.username, username)
            access_revoked.send(User, player_id=visitor.pk)
            return User.objects.get(pk=visitor.pk)
        account.save()
        require_not_held(username, account.pk)
    return account


def chosen_name(typed: str, present_name: str = "") -> str:
    """The name to store for what a player typed. Whoever has a reserved name may respell it."""
    name = normalised(typed)
    try:
        validate_name(name)
    except ValidationError as error:
        raise ValidationError({"username": error}) from None
    if is_reserved(name) and not look_alike(name, present_name):
        raise ValidationError({"username": NAME_RESERVED})
    return name


def require_good_password(password: str, account: User, field: str) -> None:
    try:
        validate_password(password, account)
    except ValidationError as error:
        raise ValidationError({field: error}) from None


@contextmanager
def refusing_taken_name() -> Iterator[None]:
    try:
        yield
    except IntegrityError:
        raise ValidationError({"username": NAME_TAKEN}) from None


def merge_guest(visitor: User | None, account: User) -> list[MergeNote]:
    """Gives a visiting guest's history to the account, and deletes the guest."""
    if visitor is None or not visitor.is_guest or visitor == account:
        return []
    previews = (keeper.preview_merge(visitor, account) for keeper in keepers())
    notes = {note["game"]: note for preview in previews for note in preview}
    with transaction.atomic():
        players = lock_players_wholly([visitor.pk, account.pk])
        guest, heir = players.get(visitor.pk), players.get(account.pk)
        if guest is None or heir is None or not guest.is_guest:
            return []
        for keeper in keepers():
            keeper.prepare_merge(guest, heir)
        for keeper in keepers():
            keeper.merge(guest, heir)
        retire(guest, heir)
    return list(notes.values())
