"""A room at one moment: who is there, who hosts, and who would race. Nothing here writes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from operator import attrgetter

from django.conf import settings

from accounts.finding import player_known_as
from accounts.models import User
from common.refusals import NotFoundError, RefusalError
from game.play.models import Game, Status
from game.races.core.running import COUNTDOWN
from game.races.dailies.schedule import dailies_of, utc_day
from game.races.models import Member, Race, Room

PRESENT_WITHIN: timedelta = settings.AWAY_AFTER
# Longer, so that a reload or a short drop does not hand the room to someone else.
HOST_WITHIN = 2 * PRESENT_WITHIN
# And longer again before it costs them a race.
WAITED_FOR = 3 * PRESENT_WITHIN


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
        game = self._in_the_race.get(member.player_id)
        return game if game and game.status == Status.PLAYING else None

    @cached_property
    def _in_the_race(self) -> dict[int, Game]:
        games = self.games.items() if self.is_racing else ()
        return {player_id: game for player_id, game in games if game.seat.final_home is None}

    def is_present(self, member: Member, within: timedelta = PRESENT_WITHIN) -> bool:
        """A move is a sign of life too."""
        game = self.open_game(member)
        return self.now - max(member.seen_at, game.active_at if game else member.seen_at) < within

    @property
    def is_abandoned(self) -> bool:
        """Whether those who are here are kept waiting only by racers who have gone."""
        racers = filter(self.open_game, self.members)
        return (
            self.is_racing
            and any(map(self._has_been_waiting, self.members))
            and not any(self.is_present(racer, WAITED_FOR) for racer in racers)
        )

    def _has_been_waiting(self, member: Member) -> bool:
        """After an outage everyone has been silent, and the racers need time to come back too."""
        is_just_back = member.back_at is not None and self.now - member.back_at < PRESENT_WITHIN
        return self.is_present(member) and not is_just_back

    @cached_property
    def owner(self) -> Member | None:
        """Whoever the room was handed to, or else its earliest member."""
        return min(self.members, key=attrgetter("precedence"), default=None)

    @cached_property
    def host(self) -> Member | None:
        """The owner, or while they are away, the earliest member who is still about."""
        about = [member for member in self.members if self.is_present(member, HOST_WITHIN)]
        return min(about, key=attrgetter("precedence"), default=self.owner)

    @property
    def can_be_ended(self) -> bool:
        return any(game.status == Status.WON for game in self._in_the_race.values())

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

    def require_owner(self, player: User) -> None:
        self.require_host(player)
        if self.host != self.owner:
            message = "You host only while the room's owner is away, and that is theirs to do."
            raise RefusalError("not_the_owner", message, status=403)

    def member_named(self, username: str) -> Member:
        player = player_known_as(username)
        if player and (member := self.member(player.pk)):
            return member
        raise NotFoundError("member")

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
    games = {game.player_id: game for game in race.games.select_related("seat")} if race else {}
    return Lobby(room, now, members, race, games, _spent(room, now))


def _spent(room: Room, now: datetime) -> frozenset[int]:
    if not room.daily:
        return frozenset()
    daily = dailies_of(utc_day(now + COUNTDOWN)).filter(rules_key=room.rules_key)
    attempts = Game.objects.filter(race_id__in=daily.values("pk"), player__memberships__room=room)
    return frozenset(attempts.values_list("player", flat=True))
