"""Who is ahead in a race: finishers by time, then the others by cards home."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple, TypedDict

from django.db.models import Case, Count, F, Q, QuerySet, When, Window
from django.db.models.functions import RowNumber

from config.api.shapes import Moment
from config.bulk_sql import fetch_rows
from game.play.models import Game, Status
from game.races.models import Kind, Phase, Race

# A player who has not moved for this long no longer counts as playing.
ACTIVE_WITHIN = timedelta(minutes=5)
MOST_ROWS = 50
# What is shown of a larger field.
LEADERS = 10
CHASERS = 10


class StandingRow(TypedDict):
    rank: int
    username: str
    bot: bool
    game: str
    status: Status
    home: int
    moves: int
    stars: int | None
    time_ms: int | None
    flagged: bool


class RatingChangeJson(TypedDict):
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


def contenders(race: Race) -> QuerySet[Game]:
    """Bots have a daily board of their own, but race whoever shares a room with them."""
    games = race.games.filter(player__is_active=True).exclude(status=Status.REJECTED)
    return games.filter(player__is_bot=False) if race.kind == Kind.DAILY else games


def read_standings(race: Race, player_ids: Collection[int], now: datetime) -> Standings:
    games = contenders(race)
    counts = games.aggregate(players=Count("pk"), playing=Count("pk", filter=playing_now(now)))
    leaders, chasers = MOST_ROWS, []
    if counts["players"] > MOST_ROWS:
        leaders = LEADERS
        furthest = games.filter(playing_now(now)).order_by(*ORDER)
        chasers = list(furthest.values_list("player_id", flat=True)[:CHASERS])

    wanted = _ranked(games).filter(Q(rank__lte=leaders) | Q(player_id__in={*chasers, *player_ids}))
    found = map(_Standing._make, sorted(fetch_rows(wanted.values_list(*_Standing._fields))))
    rows = {game.player_id: _row(game) for game in found}
    shown = [
        row for player_id, row in rows.items() if row["rank"] <= leaders or player_id in chasers
    ]
    return Standings(
        {
            "race": race.pk,
            "kind": Kind(race.kind),
            "phase": race.phase(now),
            "closes_at": race.closes_at.isoformat(),
            "cards": race.rules.pack_size,
            "players": counts["players"],
            "playing": counts["playing"],
            "rows": shown,
            "ratings": _rating_changes(race) if race.ended_at else [],
        },
        rows,
    )


# Among finishers, a win that is flagged or not yet verified has no time to rank by.
ORDER = (
    F("cards_home").desc(),
    Case(When(flag_reason="", then="time_ms")).asc(nulls_last=True),
    F("active_at").asc(),
    F("pk").asc(),
)


class _Standing(NamedTuple):
    rank: int
    player_id: int
    player__username: str
    player__is_bot: bool
    pk: str
    status: Status
    cards_home: int
    moves: int
    stars: int | None
    time_ms: int | None
    flag_reason: str


def _ranked(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.annotate(rank=Window(RowNumber(), order_by=ORDER))


def _rating_changes(race: Race) -> list[RatingChangeJson]:
    return [
        {
            "username": change.player.username,
            "before": change.before,
            "after": change.after,
            "provisional": change.provisional,
        }
        for change in race.rating_changes.select_related("player").order_by("place", "pk")
    ]


def _row(game: _Standing) -> StandingRow:
    return {
        "rank": game.rank,
        "username": game.player__username,
        "bot": bool(game.player__is_bot),
        "game": game.pk,
        "status": game.status,
        "home": game.cards_home,
        "moves": game.moves,
        "stars": game.stars,
        "time_ms": game.time_ms,
        "flagged": bool(game.flag_reason),
    }
