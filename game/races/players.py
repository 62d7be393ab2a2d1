"""A guest's chairs and place in the queue pass to the account. Ratings follow a ban."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import TypedDict

from django.db.models import F

from accounts.lifecycle import RowKeeper
from accounts.models import User
from common.api.shapes import Moment
from common.batches import delete_batch, shown_in_batches
from game.live.wakeups import announce
from game.races.core.running import note_amendment
from game.races.models import Ghost, Member, Rating, RatingChange, Reaction, Room, Seat, Ticket
from game.races.quick.queue import adopt_ticket
from game.races.ratings.rerating import follow_ban
from game.races.ratings.skill import unrate_new_bot
from game.races.rooms.membership import adopt_memberships
from game.races.rooms.presence import room_topic


class ExportedRace(TypedDict):
    race: str
    rules: str
    at: Moment
    place: int
    before: int
    after: int


class ExportedRoom(TypedDict):
    code: str
    name: str
    nickname: str
    seen_at: Moment


class ExportedSeat(TypedDict):
    game: str
    race: str
    nickname: str


class ExportedGhost(TypedDict):
    """`run` is null for the pacer."""

    game: str
    run: str | None


class RacesExport(TypedDict):
    rated_races: Iterator[list[ExportedRace]]
    rooms: list[ExportedRoom]
    removed_from_rooms: list[str]
    seats: Iterator[list[ExportedSeat]]
    ghosts: Iterator[list[ExportedGhost]]
    queued_for: str | None


class Keeper(RowKeeper):
    tables = {
        Member: "rooms",
        Room.removed.through: "removed_from_rooms",
        Seat: "seats",
        Ghost: "ghosts",
        Ticket: "queued_for",
        Rating: "profile",
        RatingChange: "rated_races",
        Reaction: None,
    }

    def lock_ahead(self, player_ids: Collection[int]) -> None:
        theirs = Member.objects.filter(player__in=player_ids).values("room")
        list(Room.objects.select_for_update(no_key=True).filter(pk__in=theirs).order_by("pk"))

    def merge(self, guest: User, account: User) -> None:
        _announce_rooms(guest)
        adopt_memberships(guest, account)
        adopt_ticket(guest, account)
        _unseat(guest)
        note_amendment(account.pk)

    def rename(self, player: User) -> None:
        _announce_rooms(player)

    def follow(self, player: User) -> None:
        unrate_new_bot(player)
        follow_ban(player)
        note_amendment(player.pk)
        _announce_rooms(player)

    def delete(self, player: User) -> None:
        note_amendment(player.pk)
        _announce_rooms(player)
        _unseat(player)

    def delete_step(self, player: User) -> bool:
        return delete_batch(player.rating_changes.all())

    def export(self, player: User, now: datetime) -> RacesExport:
        ghosts = Ghost.objects.filter(game__player=player)
        seats = Seat.objects.filter(game__player=player).annotate(at=F("game__started_at"))
        tickets = Ticket.objects.filter(player=player)
        return {
            "rated_races": shown_in_batches(
                player.rating_changes.all(), ("at", "pk"), _exported_race
            ),
            "rooms": [
                {
                    "code": member.room_id,
                    "name": member.room.name,
                    "nickname": member.nickname,
                    "seen_at": member.seen_at.isoformat(),
                }
                for member in player.memberships.select_related("room").order_by("pk")
            ],
            "removed_from_rooms": list(player.rooms_removed_from.values_list("pk", flat=True)),
            "seats": shown_in_batches(seats, ("at", "pk"), _exported_seat),
            "ghosts": shown_in_batches(ghosts, ("pk",), _exported_ghost),
            "queued_for": tickets.values_list("rules_key", flat=True).first(),
        }


def _unseat(player: User) -> None:
    player.memberships.all().delete()
    Ticket.objects.filter(player=player).delete()


def _announce_rooms(player: User) -> None:
    for code in player.memberships.values_list("room", flat=True):
        announce(room_topic(code))


def _exported_race(change: RatingChange) -> ExportedRace:
    return {
        "race": change.race_id,
        "rules": change.rules_key,
        "at": change.at.isoformat(),
        "place": change.place,
        "before": change.before,
        "after": change.after,
    }


def _exported_seat(seat: Seat) -> ExportedSeat:
    return {"game": seat.game_id, "race": seat.race_id, "nickname": seat.nickname}


def _exported_ghost(ghost: Ghost) -> ExportedGhost:
    return {"game": ghost.game_id, "run": ghost.run_id}
