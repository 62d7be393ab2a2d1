"""How rooms, and chairs in them, come and go."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import IntegrityError, transaction

from accounts.locks import lock_player
from accounts.models import User
from accounts.names import is_reserved
from accounts.spelling import look_alike
from common import server_time
from common.refusals import RefusalError
from game.engine.rules import Rules
from game.engine.variants import MEDIUM
from game.play.models import Status
from game.races.core.reactions import react
from game.races.core.running import withdraw
from game.races.dailies.schedule import require_difficulty
from game.races.models import ROOM_SIZE, Member, Room
from game.races.rooms.lobby import HOST_WITHIN, Lobby
from game.races.rooms.presence import changing, room_topic

ROOM_LIFETIME = timedelta(days=30)


@transaction.atomic
def create_room(
    host: User, now: datetime, idempotency_key: str = "", rules: Rules = MEDIUM, **settings: Any
) -> tuple[Room, bool]:
    """The room, and whether it is new. Repeating a request with its key gives the same room."""
    if settings.get("daily"):
        require_difficulty(rules)
    lock_player(host.pk)
    earlier = host.memberships.filter(idempotency_key=idempotency_key)
    if idempotency_key and (member := earlier.first()):
        return member.room, False
    for _ in range(5):
        with suppress(IntegrityError), transaction.atomic():
            room = Room.objects.create(rules_key=rules.key, created_at=now, **settings)
            room.members.create(player=host, chair=0, seen_at=now, idempotency_key=idempotency_key)
            return room, True
    raise IntegrityError("No room code was free.")


def join_room(code: str, player: User, now: datetime, nickname: str | None = None) -> None:
    """For a member it only changes the nickname."""
    with changing(code, now) as lobby:
        member = lobby.member(player.pk) or _admit(lobby, player)
        if nickname is not None:
            _require_free(nickname, lobby, member)
            member.nickname = nickname
            member.save(update_fields=["nickname"])


def leave_room(code: str, player: User, now: datetime) -> None:
    with changing(code, now) as lobby:
        if member := lobby.member(player.pk):
            unseat(member, lobby)


def react_in_room(code: str, player: User, now: datetime, reaction: str) -> None:
    with changing(code, now) as lobby:
        lobby.require_member(player)
        react(room_topic(lobby.room.code), player, now, reaction)


def unseat(member: Member, lobby: Lobby) -> None:
    if game := lobby.open_game(member):
        withdraw(game, lobby.now)
    member.delete()


def adopt_memberships(guest: User, account: User) -> None:
    """Of two chairs in one room the better stays. A removal is not escaped by signing in."""
    guest.memberships.filter(room__removed=account).delete()
    for game in account.games.filter(status=Status.PLAYING, seat__race__room__removed=account):
        withdraw(game, server_time.now())
    for member in guest.memberships.all():
        own = account.memberships.filter(room=member.room_id).first()
        if own and member.precedence < own.precedence:
            own.delete()
    guest.memberships.exclude(room__members__player=account).update(player=account)
    account.rooms_removed_from.add(*guest.rooms_removed_from.exclude(members__player=account))


def purge_rooms(now: datetime) -> None:
    """Their races stay."""
    since = now - ROOM_LIFETIME
    idle = Room.objects.filter(created_at__lt=since).exclude(members__seen_at__gte=since)
    idle.exclude(races__starts_at__gte=since).delete()


def _admit(lobby: Lobby, player: User) -> Member:
    lock_player(player.pk)
    if lobby.room.removed.filter(pk=player.pk).exists():
        raise RefusalError("removed", "The host has removed you from this room.", status=403)
    if lobby.room.locked and lobby.members:
        raise RefusalError("room_locked", "The host has locked this room.", status=403)
    for other in lobby.members:
        # A nickname gives way to the player whose name it is.
        if other.nickname and look_alike(other.nickname, player.username):
            other.nickname = ""
            other.save(update_fields=["nickname"])
    return lobby.room.members.create(
        player=player, chair=_free_chair(lobby), seen_at=lobby.now, back_at=lobby.now
    )


def _require_free(nickname: str, lobby: Lobby, member: Member) -> None:
    others = [other for other in lobby.members if other != member]
    taken = [
        *(other.nickname for other in others),
        *(other.player.username for other in others),
    ]
    if nickname and (is_reserved(nickname) or any(look_alike(nickname, each) for each in taken)):
        raise RefusalError("nickname_taken", "Someone in this room has that name.", status=409)


def _free_chair(lobby: Lobby) -> int:
    """In a full room, that of whoever has been away the longest."""
    lobby.room.members.filter(player__is_active=False).delete()
    if free := set(range(ROOM_SIZE)) - {member.chair for member in lobby.members}:
        return min(free)
    away = [member for member in lobby.members if not lobby.is_present(member, HOST_WITHIN)]
    away = [member for member in away if member != lobby.owner]
    if not away:
        raise RefusalError("room_full", f"A room holds {ROOM_SIZE} racers.", status=409)
    gone = min(away, key=lambda member: member.seen_at)
    gone.delete()
    return gone.chair
