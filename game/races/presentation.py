"""Dailies, races and rooms as the API and the pages show them. Nothing here gives a deal away."""

from datetime import datetime
from operator import itemgetter
from typing import Literal, TypedDict

from django.db.models import Count, Q

from accounts.models import User
from config.api.shapes import Day, Moment
from game.engine.rules import RulesJson
from game.play.clock import ms_between
from game.play.models import Status
from game.races.crowds import kept_for_a_crowd
from game.races.dailies import DAY, ensure_dailies, midnight, utc_day
from game.races.lobby import Lobby
from game.races.models import ROOM_SIZE, Kind, Member, Phase, Race
from game.races.standings import (
    StandingRow,
    StandingsJson,
    contenders,
    playing_now,
    read_standings,
)


class Attempt(TypedDict):
    id: str
    status: Status


class DailyJson(TypedDict):
    difficulty: str
    race: str
    date: Day
    closes_at: Moment
    players: int
    playing: int
    winners: int
    game: Attempt | None


class TodayJson(TypedDict):
    date: Day
    next_at: Moment
    dailies: list[DailyJson]


class RaceSummary(TypedDict):
    """`closes_at` comes forward after the first finish. `daily` is set on a room's go at one."""

    id: str
    kind: Kind
    rules: RulesJson
    daily: bool
    phase: Phase
    starts_at: Moment
    starts_in_ms: int
    closes_at: Moment


class RaceJson(RaceSummary):
    """Only its members are told the code of the `room`."""

    room: str | None
    standings: StandingsJson
    me: StandingRow | None


class MemberJson(TypedDict):
    """A member is not `eligible` once they have had their attempt at the room's daily."""

    username: str
    bot: bool
    host: bool
    present: bool
    ready: bool
    eligible: bool
    racing: bool


class OwnChair(MemberJson):
    """`game` is the caller's in the room's latest race, if they were in it."""

    game: str | None


class RoomJson(TypedDict):
    """`race` is the latest, and `me` is null for a caller who is only looking in."""

    code: str
    rules: RulesJson
    daily: bool
    listed: bool
    size: int
    phase: Literal["lobby", "countdown", "racing"]
    members: list[MemberJson]
    race: RaceSummary | None
    me: OwnChair | None


def today_json(viewer: User | None, now: datetime) -> TodayJson:
    today = utc_day(now)
    return {
        "date": today.isoformat(),
        "next_at": (midnight(today) + DAY).isoformat(),
        "dailies": [daily_json(race, viewer, now) for race in ensure_dailies(today)],
    }


def daily_json(race: Race, viewer: User | None, now: datetime) -> DailyJson:
    def count() -> dict[str, int]:
        return contenders(race).aggregate(
            players=Count("pk"),
            playing=Count("pk", filter=playing_now(now)),
            winners=Count("pk", filter=Q(status=Status.WON, flag_reason="")),
        )

    counts = kept_for_a_crowd(f"counts/{race.pk}", count, itemgetter("players"))
    attempt = race.games.filter(player=viewer).first() if viewer else None
    return {
        "difficulty": race.rules_key,
        "race": race.pk,
        "date": race.starts_at.date().isoformat(),
        "closes_at": race.closes_at.isoformat(),
        "players": counts["players"],
        "playing": counts["playing"],
        "winners": counts["winners"],
        "game": {"id": attempt.pk, "status": Status(attempt.status)} if attempt else None,
    }


def race_summary(race: Race, now: datetime) -> RaceSummary:
    return {
        "id": race.pk,
        "kind": Kind(race.kind),
        "rules": race.rules.to_json(),
        "daily": race.kind == Kind.DAILY or race.daily_id is not None,
        "phase": race.phase(now),
        "starts_at": race.starts_at.isoformat(),
        "starts_in_ms": max(0, -ms_between(race.starts_at, now)),
        "closes_at": race.closes_at.isoformat(),
    }


def race_json(race: Race, viewer: User | None, now: datetime) -> RaceJson:
    standings = read_standings(race, [viewer.pk] if viewer else [], now)
    is_member = viewer and race.room_id and viewer.memberships.filter(room=race.room_id).exists()
    return {
        **race_summary(race, now),
        "room": race.room_id if is_member else None,
        "standings": standings.shared,
        "me": standings.own_rows.get(viewer.pk) if viewer else None,
    }


def room_json(lobby: Lobby, viewer_id: int | None) -> RoomJson:
    room, race = lobby.room, lobby.race
    phase: Literal["lobby", "countdown", "racing"] = "lobby"
    if race and lobby.is_racing:
        phase = "countdown" if lobby.now < race.starts_at else "racing"
    return {
        "code": room.code,
        "rules": room.rules.to_json(),
        "daily": room.daily,
        "listed": room.listed,
        "size": ROOM_SIZE,
        "phase": phase,
        "members": [_member_json(lobby, member) for member in lobby.members],
        "race": race_summary(race, lobby.now) if race else None,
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
        "username": member.player.username,
        "bot": member.player.is_bot,
        "host": member == lobby.host,
        "present": lobby.is_present(member),
        "ready": member.ready,
        "eligible": member.player_id not in lobby.spent,
        "racing": lobby.open_game(member) is not None,
    }
