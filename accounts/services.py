"""How players come to be: as guests, by signing up, and by joining the two."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import BigIntegerField

from accounts.models import NAME_TAKEN, User
from accounts.names import guest_name, validate_name
from accounts.signals import guest_merging
from config.prepared import Blank, PreparedQuery

_LOCK = PreparedQuery(
    lambda: User.objects.select_for_update(no_key=True).filter(pk=Blank("id", BigIntegerField()))
)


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
    account = User(username=username)
    require_good_name(username)
    require_good_password(password, account, field="password")
    account.set_password(password)
    with transaction.atomic(), refusing_taken_name():
        # Of two sign-ups by one guest, the second finds no guest, and makes an account of its own.
        if visitor and User.objects.filter(pk=visitor.pk, is_guest=True).update(
            username=username, password=account.password, is_guest=False
        ):
            return User.objects.get(pk=visitor.pk)
        account.save()
    return account


def require_good_name(username: str) -> None:
    try:
        validate_name(username)
    except ValidationError as error:
        raise ValidationError({"username": error}) from None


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
    _LOCK.first(id=player_id)


def lock_players(player_ids: Collection[int]) -> dict[int, User]:
    """The same for several, in the order that all who lock more than one must keep to."""
    players = User.objects.select_for_update(no_key=True).filter(pk__in=player_ids)
    return {player.pk: player for player in players.order_by("pk")}
