"""A name that is given up leads to its player for a while, and is held from everyone else."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db.models import DateTimeField, IntegerField, Q, TextField

from accounts.models import NAME_TAKEN, FormerName, User
from accounts.name_columns import keys_of
from accounts.spelling import name_key
from common import server_time
from common.prepared import Blank, PreparedQuery

HELD_FOR = timedelta(days=30)

_HELD_FOR_OTHERS = PreparedQuery(
    lambda: FormerName.objects.filter(
        Q(name_key=Blank("name_key", TextField())) | Q(skeleton=Blank("skeleton", TextField())),
        held_until__gt=Blank("now", DateTimeField()),
    ).exclude(player=Blank("player", IntegerField()))
)


def is_held(name: str, player_id: int | None = None) -> bool:
    """Whether this name, or one that looks just like it, is held for some other player."""
    held = _HELD_FOR_OTHERS.first(**keys_of(name), player=player_id or 0, now=server_time.now())
    return held is not None


def require_not_held(name: str, player_id: int | None) -> None:
    """Call it after writing the name: that write waits for whoever is giving the name up."""
    if is_held(name, player_id):
        raise ValidationError({"username": NAME_TAKEN})


def note_rename(player_id: int, old_name: str, new_name: str) -> None:
    """Call it in the transaction that wrote the new name."""
    require_not_held(new_name, player_id)
    FormerName.objects.filter(player=player_id, name_key=name_key(new_name)).delete()
    if name_key(old_name) != name_key(new_name):
        FormerName.objects.create(
            player_id=player_id,
            name=old_name,
            held_until=server_time.now() + HELD_FOR,
            **keys_of(old_name),
        )


def player_once_named(name: str) -> User | None:
    held = FormerName.objects.filter(name_key=name_key(name), held_until__gt=server_time.now())
    return User.objects.filter(pk__in=held.values("player")).first()
