"""Calling a friend to a room."""

from datetime import datetime

from django.db import transaction

from accounts.finding import find_player
from accounts.models import User
from common.refusals import RefusalError
from game.races.models import Room
from game.races.rooms.lobby import read_lobby
from game.social.friends.contact import require_may_contact
from game.social.inbox.kinds import Wording, register
from game.social.inbox.telling import tell
from game.social.models import Notice


def _word(notice: Notice, room: Room) -> Wording:
    # Not the room's name: its host types that, and nobody can report it.
    return Wording(f"{notice.sender} invited you to race in a room.", room.get_absolute_url())


CALLED = register("room_invitation", Room.objects.all(), _word)


@transaction.atomic
def invite_to_room(code: str, member: User, now: datetime, username: str) -> User:
    """It only passes the room's link on. One room calls a player once an hour at most."""
    lobby = read_lobby(code, now)
    lobby.require_member(member)
    friend = find_player(username)
    require_may_contact(member, friend)
    if lobby.room.locked and not lobby.member(friend.pk):
        raise RefusalError("room_locked", "The room is locked, so they could not join.", status=409)
    tell([friend.pk], CALLED, lobby.room.code, now, sender=member, occasion=f"{now:%F %H}")
    return friend
