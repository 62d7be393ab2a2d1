"""The standings of a large daily. It is sorted once, for all processes, about twice a second."""

from collections.abc import Collection
from datetime import datetime
from typing import TypedDict

from django.db.models import BooleanField, ExpressionWrapper, Value

from common.sql import fetch_rows
from game.live.snapshots import for_all_processes
from game.races.core.orders import contenders, ranked
from game.races.core.standings import (
    CHASERS,
    LEADERS,
    StandingRow,
    Standings,
    StandingsJson,
    playing_now,
    rows_of,
    standings_json,
)
from game.races.models import Race


class _Snapshot(TypedDict):
    shared: StandingsJson
    # Players' ids, in order. In a daily nobody shares a place.
    order: list[int]


def read_crowd_standings(race: Race, player_ids: Collection[int], now: datetime) -> Standings:
    """A player's own figures are current. Their place may be a second old, or not there yet."""
    snapshot = for_all_processes(f"standings/{race.pk}", lambda: _snapshot(race, now))
    wanted = set(player_ids)
    places = {
        player_id: place
        for place, player_id in enumerate(snapshot["order"], start=1)
        if player_id in wanted
    }
    return Standings(snapshot["shared"], _placed(race, places))


def _snapshot(race: Race, now: datetime) -> _Snapshot:
    is_playing = ExpressionWrapper(playing_now(now), BooleanField())
    field = sorted(fetch_rows(ranked(race).values_list("rank", "player_id", is_playing)))
    playing = [(player_id, place) for place, player_id, plays in field if plays]
    leaders = {player_id: place for place, player_id, _ in field[:LEADERS]}
    shown = _placed(race, leaders | dict(playing[:CHASERS]))
    rows = sorted(shown.values(), key=lambda row: row["rank"])
    return {
        "shared": standings_json(race, len(field), len(playing), rows, now),
        "order": [player_id for _, player_id, _ in field],
    }


def _placed(race: Race, places: dict[int, int]) -> dict[int, StandingRow]:
    rows = rows_of(race, contenders(race).filter(player__in=places).annotate(rank=Value(0)))
    for player_id, row in rows.items():
        row["rank"] = places[player_id]
    return rows
