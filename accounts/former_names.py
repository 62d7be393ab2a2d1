"""A name that is given up leads to its player for a while, and is held from everyone else."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db.models import CharField, DateTimeField, Value

from accounts.models import NAME_TAKEN, FormerName, User
from accounts.names import skeleton
from common import server_time
from common.prepared import Blank, PreparedQuery

HELD_FOR = timedelta(days=30)

# They are all one player's, who may have gone through several names that look alike.
_LOOK_ALIKES = PreparedQuery(
    lambda: FormerName.objects.filter(
        skeleton=skeleton(Blank("name", CharField())),
        held_until__gt=Blank("now", DateTimeField()),
    )
)


def holder_of(name: str) -> int | None:
    """The id of the player for whom this name, or one that looks just like it, is held."""
    held = _LOOK_ALIKES.first(name=name, now=server_time.now())
    return held.player_id if held else None


def require_not_held(name: str, player_id: int | None) -> None:
    """Call it after writing the name: that write waits for whoever is giving the name up."""
    if holder_of(name) not in (None, player_id):
        raise ValidationError({"username": NAME_TAKEN})


def note_rename(player_id: int, old_name: str, new_name: str) -> None:
    """Call it in the transaction that wrote the new name."""
    require_not_held(new_name, player_id)
    FormerName.objects.filter(player=player_id, name__iexact=new_name).delete()
    if old_name.lower() != new_name.lower():
        FormerName.objects.create(
            player_id=player_id,
            name=old_name,
            skeleton=skeleton(Value(old_name)),
            held_until=server_time.now() + HELD_FOR,
        )


def player_once_named(name: str) -> User | None:
    held = FormerName.objects.filter(
        skeleton=skeleton(Value(name)), name__iexact=name, held_until__gt=server_time.now()
    )
    return User.objects.filter(pk__in=held.values("player")).first()
