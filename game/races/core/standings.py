"""Who is ahead in a race, as one snapshot for everyone and a row for each who asks."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple, TypedDict

from django.db.models import Count, Q, QuerySet

from common.api.shapes import Moment
from common.sql import fetch_rows
from game.play.models import Status
from game.races.core.orders import contenders, leading, ranked
from game.races.models import Kind, Phase, Race, Seat

# A player who has not moved for this long no longer counts as playing.
ACTIVE_WITHIN = timedelta(minutes=5)
MOST_ROWS = 50
# What is shown of a larger field.
LEADERS = 10
CHASERS = 10


class StandingRow(TypedDict):
    """Racers who are level share a `rank`. `nickname` is what a room calls them."""

    rank: int
    player: str
    username: str
    nickname: str | None
    bot: bool
    game: str
    status: Status
    home: int
    moves: int
    stars: int | None
    time_ms: int | None
    flagged: bool


class RatingChangeJson(TypedDict):
    player: str
    username: str
    before: int
    after: int
    provisional: bool


class StandingsJson(TypedDict):
    """`ratings` is empty until a rated race has finished."""

    race: str
    kind: Kind
    phase: Phase
    closes_at: Moment
    cards: int
    players: int
    playing: int
    rows: list[StandingRow]
    ratings: list[RatingChangeJson]


class Standings(NamedTuple):
    shared: StandingsJson
    # By player id, for those who were asked about and are in the race.
    own_rows: dict[int, StandingRow]


def playing_now(now: datetime) -> Q:
    return Q(status=Status.PLAYING, active_at__gt=now - ACTIVE_WITHIN)


def read_standings(race: Race, player_ids: Collection[int], now: datetime) -> Standings:
    counts = contenders(race).aggregate(
        players=Count("pk"), playing=Count("pk", filter=playing_now(now))
    )
    leaders, chasers = MOST_ROWS, []
    if counts["players"] > MOST_ROWS:
        leaders = LEADERS
        furthest = leading(race).filter(playing_now(now))
        chasers = list(furthest.values_list("player_id", flat=True)[:CHASERS])

    # Naming most of the field would cost more than reading all of it.
    wants_most = 2 * (leaders + len(player_ids)) >= counts["players"]
    wanted = Q() if wants_most else _wanted(leaders, {*chasers, *player_ids})
    rows = rows_of(race, ranked(race).filter(wanted))
    shown = [
        row for player_id, row in rows.items() if row["rank"] <= leaders or player_id in chasers
    ]
    return Standings(standings_json(race, counts["players"], counts["playing"], shown, now), rows)


def standings_json(
    race: Race, players: int, playing: int, rows: list[StandingRow], now: datetime
) -> StandingsJson:
    return {
        "race": race.pk,
        "kind": Kind(race.kind),
        "phase": race.phase(now),
        "closes_at": race.closes_at.isoformat(),
        "cards": race.rules.pack_size,
        "players": players,
        "playing": playing,
        "rows": rows,
        "ratings": _rating_changes(race) if race.ended_at else [],
    }


def row_of(race: Race, player_id: int) -> StandingRow | None:
    return rows_of(race, ranked(race).filter(_wanted(0, [player_id]))).get(player_id)


def _wanted(leaders: int, player_ids: Collection[int]) -> Q:
    return Q(rank__lte=leaders) | Q(player_id__in=player_ids)


def rows_of(race: Race, games: QuerySet[Any]) -> dict[int, StandingRow]:
    """By player, and in the order of the games' `rank`."""
    found = map(_Standing._make, sorted(fetch_rows(games.values_list(*_Standing._fields))))
    seats = race.seats.in_bulk() if race.terms.live else {}
    return {game.player_id: _row(game, seats.get(game.pk)) for game in found}


class _Standing(NamedTuple):
    rank: int
    player_id: int
    player__public_id: str
    player__username: str
    player__is_bot: bool
    pk: str
    status: Status
    cards_home: int
    moves: int
    stars: int | None
    time_ms: int | None
    flag_reason: str


def _rating_changes(race: Race) -> list[RatingChangeJson]:
    changes = race.rating_changes.filter(player__is_active=True)
    return [
        {
            "player": change.player.public_id,
            "username": change.player.username,
            "before": change.before,
            "after": change.after,
            "provisional": change.provisional,
        }
        for change in changes.select_related("player").order_by("place", "pk")
    ]


def _row(game: _Standing, seat: Seat | None) -> StandingRow:
    if seat and seat.final_home is not None:
        game = game._replace(
            status=Status.LOST, cards_home=seat.final_home, stars=None, time_ms=None, flag_reason=""
        )
    return {
        "rank": game.rank,
        "player": game.player__public_id,
        "username": game.player__username,
        "nickname": seat.nickname or None if seat else None,
        "bot": bool(game.player__is_bot),
        "game": game.pk,
        "status": game.status,
        "home": game.cards_home,
        "moves": game.moves,
        "stars": game.stars,
        "time_ms": game.time_ms,
        "flagged": bool(game.flag_reason),
    }
