"""A room's running score. It is worked out from the standings, and so follows every ruling."""

from collections import defaultdict
from typing import NamedTuple, TypedDict

from common.sql import fetch_rows
from game.play.models import Status
from game.races.core.orders import room_ranks
from game.races.rooms.lobby import Lobby

MOST_RACES = 100


class ScoreRow(TypedDict):
    """A race gives a point for each racer left behind, and one more for winning the deal."""

    rank: int
    player: str
    username: str
    nickname: str | None
    points: int
    races: int
    firsts: int


class ScoreJson(TypedDict):
    """Over the latest 100 races that have ended since the score was reset."""

    races: int
    rows: list[ScoreRow]


class _Finish(NamedTuple):
    seat__race__starts_at: str
    seat__race: str
    rank: int
    player_id: int
    player__public_id: str
    player__username: str
    seat__nickname: str
    seat__final_home: int | None
    status: str
    flag_reason: str

    @property
    def has_won(self) -> bool:
        return self.status == Status.WON and not self.flag_reason and self.seat__final_home is None


def score_json(lobby: Lobby) -> ScoreJson:
    fields = _fields(lobby)
    rows: dict[int, ScoreRow] = {}
    for field in fields:
        for finish in field:
            row = rows.setdefault(finish.player_id, _empty_row(finish))
            member = lobby.member(finish.player_id)
            row["nickname"] = (member.nickname if member else finish.seat__nickname) or None
            row["points"] += finish.has_won + sum(finish.rank < other.rank for other in field)
            row["races"] += 1
            row["firsts"] += finish.has_won and finish.rank == 1
    removed = set(lobby.room.removed.values_list("pk", flat=True)) if rows else set()
    shown = [row for player_id, row in rows.items() if player_id not in removed]
    for row in shown:
        row["rank"] = 1 + sum(_merit(other) > _merit(row) for other in shown)
    return {"races": len(fields), "rows": sorted(shown, key=lambda row: row["rank"])}


def _fields(lobby: Lobby) -> list[list[_Finish]]:
    """Each counted race's racers, the earliest race first."""
    if lobby.race is None:
        return []
    room = lobby.room
    races = room.races.filter(ended_at__gt=room.score_reset_at or room.created_at)
    ranks = room_ranks(races.order_by("-starts_at")[:MOST_RACES]).values_list(*_Finish._fields)
    fields = defaultdict(list)
    for finish in map(_Finish._make, sorted(fetch_rows(ranks))):
        fields[finish.seat__race].append(finish)
    return list(fields.values())


def _empty_row(finish: _Finish) -> ScoreRow:
    return {
        "rank": 0,
        "player": finish.player__public_id,
        "username": finish.player__username,
        "nickname": None,
        "points": 0,
        "races": 0,
        "firsts": 0,
    }


def _merit(row: ScoreRow) -> tuple[int, int]:
    return row["points"], row["firsts"]
