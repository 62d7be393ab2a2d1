"""A room at one moment: who is there, who hosts, and who would race. Nothing here writes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from accounts.models import User
from game.play.models import Game, Status
from game.play.refusals import NotFoundError, RefusalError
from game.races.dailies import dailies_of, utc_day
from game.races.models import Member, Race, Room
from game.races.running import COUNTDOWN

PRESENT_WITHIN = timedelta(seconds=15)
# Longer, so that a reload or a short drop does not hand the room to someone else.
HOST_WITHIN = timedelta(seconds=30)


@dataclass(frozen=True)
class Lobby:
    room: Room
    now: datetime
    # In order of joining.
    members: Sequence[Member]
    # The latest, and by player, its games.
    race: Race | None
    games: Mapping[int, Game]
    # The players who have had their attempt at the daily that the room is set to race.
    spent: frozenset[int]

    @property
    def is_racing(self) -> bool:
        return self.race is not None and self.race.ended_at is None

    def member(self, player_id: int | None) -> Member | None:
        return next((member for member in self.members if member.player_id == player_id), None)

    def open_game(self, member: Member) -> Game | None:
        game = self.games.get(member.player_id)
        return game if self.is_racing and game and game.status == Status.PLAYING else None

    def is_present(self, member: Member, within: timedelta = PRESENT_WITHIN) -> bool:
        return self.now - member.seen_at < within or self.open_game(member) is not None

    @cached_property
    def host(self) -> Member | None:
        """The earliest member who is still about. One who comes back hosts again."""
        about = [member for member in self.members if self.is_present(member, HOST_WITHIN)]
        return next(iter(about or self.members), None)

    @cached_property
    def candidates(self) -> list[Member]:
        """Those who could be in the next race."""
        return [
            member
            for member in self.members
            if self.is_present(member) and member.player_id not in self.spent
        ]

    @property
    def all_are_ready(self) -> bool:
        return len(self.candidates) > 1 and all(member.ready for member in self.candidates)

    def require_member(self, player: User) -> Member:
        if member := self.member(player.pk):
            return member
        raise RefusalError("not_a_member", "Join the room first.", status=403)

    def require_host(self, player: User) -> None:
        if self.require_member(player) != self.host:
            raise RefusalError("not_the_host", "Only the room's host can do that.", status=403)

    def require_no_race(self) -> None:
        if self.is_racing:
            raise RefusalError("race_under_way", "The room's race is still on.", status=409)


def read_lobby(code: str, now: datetime, lock: bool = False) -> Lobby:
    """With `lock`, changes to the room take turns until the transaction ends."""
    rooms = Room.objects.select_for_update(no_key=True) if lock else Room.objects.all()
    room = rooms.filter(code=code.upper()).first()
    if room is None:
        raise NotFoundError("room")
    members = list(
        room.members.filter(player__is_active=True).select_related("player").order_by("pk")
    )
    race = room.races.order_by("starts_at").last()
    games = {game.player_id: game for game in race.games} if race else {}
    return Lobby(room, now, members, race, games, _spent(room, now))


def _spent(room: Room, now: datetime) -> frozenset[int]:
    if not room.daily:
        return frozenset()
    daily = dailies_of(utc_day(now + COUNTDOWN)).filter(rules_key=room.rules_key)
    attempts = Game.objects.filter(race_id__in=daily.values("pk"), player__memberships__room=room)
    return frozenset(attempts.values_list("player", flat=True))
