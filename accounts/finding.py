"""Finds a player by whatever an address or a request calls them."""

from accounts.former_names import player_once_named
from accounts.models import User
from accounts.names import ID_PREFIX
from common.refusals import NotFoundError


def player_known_as(name_or_id: str) -> User | None:
    """By their id, their name, or a name that is still held for them. They may be banned."""
    if not name_or_id.isprintable():
        return None
    if name_or_id.startswith(ID_PREFIX):
        return User.objects.filter(public_id=name_or_id).first()
    return User.objects.named(name_or_id).first() or player_once_named(name_or_id)


def find_player(name_or_id: str) -> User:
    player = player_known_as(name_or_id)
    if player is None or not player.is_active:
        raise NotFoundError("player")
    return player
