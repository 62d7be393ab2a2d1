"""A race as the API and the pages show it. Nothing here gives a deal away."""

from datetime import datetime
from typing import TypedDict

from accounts.models import User
from common.api.shapes import Moment
from game.engine.rules import RulesJson
from game.play.log.clock import countdown_ms
from game.play.terms import Counts
from game.races.core.standings import (
    StandingRow,
    StandingsJson,
    read_standings,
)
from game.races.models import Kind, Phase, Race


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


def race_summary(race: Race, now: datetime) -> RaceSummary:
    return {
        "id": race.pk,
        "kind": Kind(race.kind),
        "rules": race.rules.to_json(),
        "daily": race.game_terms.counts is Counts.DAILY,
        "phase": race.phase(now),
        "starts_at": race.starts_at.isoformat(),
        "starts_in_ms": countdown_ms(race.starts_at, now),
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
