"""Every write to a room. REST and the room's socket share them."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import IntegrityError, transaction

from accounts.models import User
from game.engine.rules import Rules
from game.engine.variants import MEDIUM
from game.play.deals import after_drawing, take_proven_deal
from game.play.models import Mode
from game.play.playing import resign_if_open
from game.play.refusals import RefusalError
from game.races.dailies import ensure_daily, require_difficulty, utc_day
from game.races.lobby import HOST_WITHIN, Lobby, read_lobby
from game.races.models import ROOM_SIZE, Kind, Member, Race, Room
from game.races.running import COUNTDOWN, announce, current_race, launch, room_topic

# How often a member's presence is written down.
HEARTBEAT = timedelta(seconds=4)
ROOM_LIFETIME = timedelta(days=30)


def create_room(
    host: User, now: datetime, rules: Rules = MEDIUM, daily: bool = False, listed: bool = True
) -> Room:
    if daily:
        require_difficulty(rules)
    for _ in range(5):
        with suppress(IntegrityError), transaction.atomic():
            room = Room.objects.create(
                rules_key=rules.key, daily=daily, listed=listed, created_at=now
            )
            room.members.create(player=host, chair=0, seen_at=now)
            return room
    raise IntegrityError("No room code was free.")


def current_lobby(code: str, now: datetime, callers: Collection[int] = ()) -> Lobby:
    """The room as it stands: callers present, a race ended if due, or begun if all are ready."""
    lobby = read_lobby(code, now)
    heard = [member for member in lobby.members if member.player_id in callers]
    if any(now - member.seen_at >= HEARTBEAT for member in heard):
        with _changing(code, now):
            lobby.room.members.filter(player__in=callers).update(seen_at=now)
        lobby = read_lobby(code, now)
    if lobby.race and lobby.is_racing and current_race(lobby.race.pk, now).ended_at:
        lobby = read_lobby(code, now)
    if _ready_to_go(lobby):
        _start(lobby, _ready_to_go)
        lobby = read_lobby(code, now)
    return lobby


def join_room(code: str, player: User, now: datetime) -> None:
    with _changing(code, now) as lobby:
        if lobby.member(player.pk) is None:
            lobby.room.members.create(player=player, chair=_free_chair(lobby), seen_at=now)


def leave_room(code: str, player: User, now: datetime) -> None:
    """That resigns the room's race, but never a daily."""
    with _changing(code, now) as lobby:
        member = lobby.member(player.pk)
        if member is None:
            return
        if (game := lobby.open_game(member)) and game.mode == Mode.RACE:
            resign_if_open(game, now)
        member.delete()


def set_ready(code: str, player: User, now: datetime, ready: bool) -> None:
    """Ready for the next race. After a race, that is asking for a rematch."""
    with _changing(code, now) as lobby:
        member = lobby.require_member(player)
        if ready and player.pk in lobby.spent:
            raise RefusalError(
                "already_played", "You have had your attempt at this daily.", status=409
            )
        if ready and lobby.open_game(member):
            raise RefusalError("still_racing", "Finish this race first.", status=409)
        Member.objects.filter(pk=member.pk).update(ready=ready, seen_at=now)


def configure_room(
    code: str,
    player: User,
    now: datetime,
    rules: Rules | None = None,
    daily: bool | None = None,
    listed: bool | None = None,
) -> None:
    """Changes what is given. Nobody stays ready for a game that they did not agree to."""
    current_lobby(code, now, [player.pk])
    with _changing(code, now) as lobby:
        lobby.require_host(player)
        lobby.require_no_race()
        room = lobby.room
        agreed = room.rules_key, room.daily
        room.rules_key = rules.key if rules else room.rules_key
        room.daily = room.daily if daily is None else daily
        room.listed = room.listed if listed is None else listed
        if room.daily:
            require_difficulty(room.rules)
        room.save()
        if agreed != (room.rules_key, room.daily):
            room.members.update(ready=False)


def start_room_race(code: str, player: User, now: datetime) -> None:
    """The host races whoever is present and ready. The others watch."""

    def racers(lobby: Lobby) -> list[Member]:
        lobby.require_host(player)
        lobby.require_no_race()
        chosen = [member for member in lobby.candidates if member.ready or member == lobby.host]
        if not chosen:
            raise RefusalError(
                "no_racers", "Nobody who is ready still has an attempt at this daily.", status=409
            )
        return chosen

    lobby = current_lobby(code, now, [player.pk])
    racers(lobby)
    while not _start(lobby, racers):
        lobby = read_lobby(code, now)


def adopt_memberships(guest: User, account: User, **_: Any) -> None:
    """A guest who signs in keeps their chairs, and with them any room that they host."""
    for member in guest.memberships.all():
        account.memberships.filter(room=member.room_id).delete()
        announce(room_topic(member.room_id))
    guest.memberships.update(player=account)


def purge_rooms(now: datetime) -> None:
    """Their races stay."""
    since = now - ROOM_LIFETIME
    idle = Room.objects.filter(created_at__lt=since).exclude(members__seen_at__gte=since)
    idle.exclude(races__starts_at__gte=since).delete()


@contextmanager
def _changing(code: str, now: datetime) -> Iterator[Lobby]:
    with transaction.atomic():
        lobby = read_lobby(code, now, lock=True)
        yield lobby
        announce(room_topic(lobby.room.code))


def _ready_to_go(lobby: Lobby) -> list[Member]:
    return lobby.candidates if lobby.all_are_ready and not lobby.is_racing else []


def _start(seen: Lobby, choose_racers: Callable[[Lobby], list[Member]]) -> bool:
    """False if the room has changed since it was seen, so that this race is no longer wanted."""
    room, now = seen.room, seen.now
    # Before the lock, since a deal may have to be searched for.
    daily = ensure_daily(utc_day(now + COUNTDOWN), room.rules) if room.daily else None
    deal = daily.deal if daily else take_proven_deal(room.rules)
    with _changing(room.code, now) as lobby:
        racers = choose_racers(lobby)
        if not racers or (lobby.room.rules_key, lobby.room.daily) != (room.rules_key, room.daily):
            return False
        race = Race(kind=Kind.ROOM, room=room, deal=deal, daily=daily)
        launch(race, [member.player for member in racers], after_drawing(now))
        room.members.update(ready=False)
    return True


def _free_chair(lobby: Lobby) -> int:
    """In a full room, that of whoever has been away the longest."""
    lobby.room.members.filter(player__is_active=False).delete()
    if free := set(range(ROOM_SIZE)) - {member.chair for member in lobby.members}:
        return min(free)
    away = [member for member in lobby.members if not lobby.is_present(member, HOST_WITHIN)]
    if not away:
        raise RefusalError("room_full", f"A room holds {ROOM_SIZE} racers.", status=409)
    gone = min(away, key=lambda member: member.seen_at)
    gone.delete()
    return gone.chair
