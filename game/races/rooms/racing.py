"""How a room gets from one race to the next."""

from collections.abc import Callable, Collection
from datetime import datetime

from accounts.models import User
from common.refusals import RefusalError
from game.live import bulletin
from game.play.deals.supply import after_drawing, take_proven_deal
from game.races.core.running import COUNTDOWN, current_race, cut_short, launch
from game.races.dailies.schedule import ensure_daily, utc_day
from game.races.models import Kind, Member, Race
from game.races.rooms.lobby import Lobby, read_lobby
from game.races.rooms.presence import changing, note_presence


def current_lobby(code: str, now: datetime, callers: Collection[int] = ()) -> Lobby:
    """The room as it stands: callers present, a race ended if due, or begun if all are ready."""
    note_presence(code, callers, now)
    lobby = read_lobby(code, now)
    if lobby.race and lobby.is_abandoned:
        cut_short(lobby.race, now)
    if lobby.race and lobby.is_racing and current_race(lobby.race.pk, now).ended_at:
        lobby = read_lobby(code, now)
    if _ready_to_go(lobby) and not bulletin.current.draining:
        _start(lobby, _ready_to_go)
        lobby = read_lobby(code, now)
    return lobby


def set_ready(code: str, player: User, now: datetime, ready: bool) -> None:
    """Ready for the next race. After a race, that is asking for a rematch."""
    note_presence(code, [player.pk], now)
    with changing(code, now) as lobby:
        member = lobby.require_member(player)
        if ready and player.pk in lobby.spent:
            raise RefusalError(
                "already_played", "You have had your attempt at this daily.", status=409
            )
        if ready and lobby.open_game(member):
            raise RefusalError("still_racing", "Finish this race first.", status=409)
        if ready:
            bulletin.require_not_draining()
        Member.objects.filter(pk=member.pk).update(ready=ready)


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
    bulletin.require_not_draining()
    while not _start(lobby, racers):
        lobby = read_lobby(code, now)


def _ready_to_go(lobby: Lobby) -> list[Member]:
    return lobby.candidates if lobby.all_are_ready and not lobby.is_racing else []


def _start(seen: Lobby, choose_racers: Callable[[Lobby], list[Member]]) -> bool:
    """False if the room has changed since it was seen, so that this race is no longer wanted."""
    room, now = seen.room, seen.now
    # Before the lock, since a deal may have to be searched for.
    daily = ensure_daily(utc_day(now + COUNTDOWN), room.rules) if room.daily else None
    deal = daily.deal if daily else take_proven_deal(room.rules)
    with changing(room.code, now) as lobby:
        racers = choose_racers(lobby)
        if not racers or (lobby.room.rules_key, lobby.room.daily) != (room.rules_key, room.daily):
            return False
        race = Race(kind=Kind.ROOM, room=room, deal=deal, daily=daily)
        race.private, race.open_boards = not lobby.room.listed, lobby.room.open_boards
        launch(race, [member.player for member in racers], after_drawing(now))
        for member in racers:
            if member.nickname:
                race.seats.filter(game__player=member.player).update(nickname=member.nickname)
        room.members.update(ready=False)
    return True
