"""A room as the API and its socket show it."""

from typing import Literal, TypedDict

from django.db.models import Count, Exists, OuterRef, Q

from accounts.models import User
from game.engine.rules import RulesJson
from game.races.core.presentation import RaceSummary, race_summary
from game.races.core.reactions import ReactionJson, recent_reactions
from game.races.core.running import races_under_way
from game.races.models import ROOM_SIZE, Member, Phase
from game.races.rooms.lobby import Lobby
from game.races.rooms.presence import room_topic
from game.races.rooms.score import ScoreJson, score_json

MOST_LISTED = 50


class MemberJson(TypedDict):
    """A member is not `eligible` once they have had their attempt at the room's daily.

    The `owner` is the `host`, except while they are away.
    """

    player: str
    username: str
    nickname: str | None
    bot: bool
    host: bool
    owner: bool
    present: bool
    ready: bool
    eligible: bool
    racing: bool


class OwnChair(MemberJson):
    """`game` is the caller's in the room's latest race, if they were in it."""

    game: str | None


class RoomJson(TypedDict):
    """`race` is the latest, and `me` is null for a caller who is only looking in.

    An unlisted room's `score` is for its members. `can_end` says that the host may end the race.
    """

    code: str
    name: str | None
    locked: bool
    rules: RulesJson
    daily: bool
    listed: bool
    open_boards: bool
    size: int
    phase: Literal["lobby", "countdown", "racing"]
    members: list[MemberJson]
    race: RaceSummary | None
    can_end: bool
    score: ScoreJson | None
    reactions: list[ReactionJson]
    me: OwnChair | None


class OwnRoom(TypedDict):
    code: str
    name: str | None
    rules: RulesJson
    members: int
    racing: bool


class OwnRoomsJson(TypedDict):
    rooms: list[OwnRoom]


def own_rooms_json(player: User | None) -> OwnRoomsJson:
    """Those last visited first."""
    chairs = Member.objects.filter(player=player).select_related("room").order_by("-seen_at")
    counted = chairs.annotate(
        size=Count("room__members", filter=Q(room__members__player__is_active=True)),
        racing=Exists(races_under_way().filter(room=OuterRef("room"))),
    )
    return {
        "rooms": [
            {
                "code": chair.room.code,
                "name": chair.room.name or None,
                "rules": chair.room.rules.to_json(),
                "members": chair.size,
                "racing": chair.racing,
            }
            for chair in counted[:MOST_LISTED]
        ]
    }


def room_json(lobby: Lobby, viewer_id: int | None) -> RoomJson:
    room, race = lobby.room, lobby.race
    phase: Literal["lobby", "countdown", "racing"] = "lobby"
    if race and lobby.is_racing:
        phase = "countdown" if race.phase(lobby.now) == Phase.COUNTDOWN else "racing"
    return {
        "code": room.code,
        "name": room.name or None,
        "locked": room.locked,
        "rules": room.rules.to_json(),
        "daily": room.daily,
        "listed": room.listed,
        "open_boards": room.open_boards,
        "size": ROOM_SIZE,
        "phase": phase,
        "members": [_member_json(lobby, member) for member in lobby.members],
        "race": race_summary(race, lobby.now) if race else None,
        "can_end": lobby.can_be_ended,
        "score": score_json(lobby) if room.listed or lobby.member(viewer_id) else None,
        "reactions": recent_reactions(room_topic(room.code), lobby.now),
        "me": own_chair(lobby, viewer_id),
    }


def own_chair(lobby: Lobby, viewer_id: int | None) -> OwnChair | None:
    member = lobby.member(viewer_id)
    if member is None:
        return None
    game = lobby.games.get(member.player_id)
    return {**_member_json(lobby, member), "game": game.pk if game else None}


def _member_json(lobby: Lobby, member: Member) -> MemberJson:
    return {
        "player": member.player.public_id,
        "username": member.player.username,
        "nickname": member.nickname or None,
        "bot": member.player.is_bot,
        "host": member == lobby.host,
        "owner": member == lobby.owner,
        "present": lobby.is_present(member),
        "ready": member.ready,
        "eligible": member.player_id not in lobby.spent,
        "racing": lobby.open_game(member) is not None,
    }
