"""Every write to an account."""

from contextlib import suppress

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from accounts.models import NAME_TAKEN, User
from accounts.names import guest_name, validate_name
from accounts.signals import guest_merging


def create_guest() -> User:
    # Numbers get longer as the short ones run out.
    for digits in range(2, 9):
        with suppress(IntegrityError), transaction.atomic():
            return User.objects.create(
                username=guest_name(digits), password=make_password(None), is_guest=True
            )
    raise IntegrityError("No guest name was free.")


def sign_up(username: str, password: str, visitor: User | None = None) -> User:
    """Makes an account. A visiting guest becomes it, and so keeps their games.

    Raises ValidationError, keyed by `username` or `password`.
    """
    account = User.objects.get(pk=visitor.pk) if visitor and visitor.is_guest else User()
    account.username, account.is_guest = username, False
    try:
        validate_name(username)
    except ValidationError as error:
        raise ValidationError({"username": error}) from None
    try:
        validate_password(password, account)
    except ValidationError as error:
        raise ValidationError({"password": error}) from None
    account.set_password(password)
    try:
        with transaction.atomic():
            account.save()
    except IntegrityError:
        raise ValidationError({"username": NAME_TAKEN}) from None
    return account


@transaction.atomic
def merge_guest(visitor: User | None, account: User) -> None:
    """Gives a visiting guest's history to the account, and deletes the guest."""
    if visitor is None or not visitor.is_guest or visitor == account:
        return
    lock_player(account.pk)
    if guest := User.objects.select_for_update().filter(pk=visitor.pk, is_guest=True).first():
        guest_merging.send(User, guest=guest, account=account)
        guest.delete()


def lock_player(player_id: int) -> None:
    """Makes changes to one player's games and results take turns, until the transaction ends."""
    list(User.objects.select_for_update(no_key=True).filter(pk=player_id).values_list("pk"))
