"""What anyone may know of a player. Only ranked games count towards it."""

from datetime import date, datetime
from typing import Any, TypedDict

from django.db.models import Count, F, Min, Q, QuerySet, RowRange, Window

from accounts.models import User
from common.api.shapes import Moment
from game.engine.variants import DIFFICULTIES, RULE_SETS
from game.play.models import UNTOUCHED, Status
from game.play.terms import ON_GLOBAL_BOARDS
from game.races.dailies.schedule import utc_day
from leaderboards.board_names import (
    AverageOrder,
    Period,
    global_board_name,
    league_board_name,
    span_named,
)
from leaderboards.models import NO_TIME, Streak, Tally
from leaderboards.streaks import current_length

CHART_POINTS = 100


class BestJson(TypedDict):
    value: int
    game: str


class ProfileRatingJson(TypedDict):
    rating: int
    races: int
    provisional: bool


class RecordJson(TypedDict):
    """A player's finished ranked games under one rule set. `rules` is its key."""

    rules: str
    played: int
    won: int
    win_rate: float | None
    stars: int
    best_time_ms: BestJson | None
    fewest_moves: BestJson | None
    best_average_ms: int | None
    rating: ProfileRatingJson | None


class StreakJson(TypedDict):
    current: int
    best: int


class ProfileJson(TypedDict):
    """`records` has the three difficulties, then any variants that were played."""

    player: str
    username: str
    guest: bool
    bot: bool
    joined_at: Moment
    stars: int
    streak: StreakJson
    records: list[RecordJson]


class PointJson(TypedDict):
    at: Moment
    value: int


class ProgressJson(TypedDict):
    """The latest hundred of each, oldest first. A best is there from when it was set."""

    times_ms: list[PointJson]
    best_times_ms: list[PointJson]
    best_averages_ms: list[PointJson]
    ratings: list[PointJson]


def profile_json(player: User, now: datetime) -> ProfileJson:
    records, streak = _records(player), Streak.objects.filter(player=player).first()
    return {
        "player": player.public_id,
        "username": player.username,
        "guest": player.is_guest,
        "bot": player.is_bot,
        "joined_at": player.date_joined.isoformat(),
        "stars": sum(record["stars"] for record in records),
        "streak": {
            "current": current_length(streak, utc_day(now)) if streak else 0,
            "best": streak.best if streak else 0,
        },
        "records": records,
    }


def rule_sets_won(player: User) -> list[str]:
    tallies = _all_time_tallies(player)
    return [key for key in RULE_SETS if key in tallies]


def _all_time_tallies(player: User) -> dict[str, Tally]:
    names = (global_board_name(key, Period.ALL, date.min, None, None) for key in RULE_SETS)
    boards = [league_board_name(name, player.is_bot) for name in names]
    return {span_named(tally.board)[0]: tally for tally in player.tallies.filter(board__in=boards)}


def _records(player: User) -> list[RecordJson]:
    # A win that waits for a moderator counts neither way.
    unwon = player.games.filter(
        Q(status=Status.LOST) | Q(status=Status.REJECTED), terms_key__in=ON_GLOBAL_BOARDS
    ).exclude(UNTOUCHED)
    losses = dict(unwon.values_list("deal__rules_key").annotate(Count("pk")))
    tallies = _all_time_tallies(player)
    averages = player.best_averages.filter(last_day=None, board__endswith=AverageOrder.TIME)
    average_ms = {span_named(average.board)[0]: average.time_ms for average in averages}
    ratings = {rating.rules_key: rating for rating in player.ratings.all()}

    def record(key: str) -> RecordJson:
        tally, rating = tallies.get(key), ratings.get(key)
        won = tally.wins if tally else 0
        played = won + losses.get(key, 0)
        timed = tally if tally and tally.time_ms != NO_TIME else None
        return {
            "rules": key,
            "played": played,
            "won": won,
            "win_rate": won / played if played else None,
            "stars": tally.stars if tally else 0,
            "best_time_ms": {"value": timed.time_ms, "game": timed.time_game} if timed else None,
            "fewest_moves": {"value": tally.moves, "game": tally.moves_game} if tally else None,
            "best_average_ms": average_ms.get(key),
            "rating": (
                {"rating": rating.rating, "races": rating.races, "provisional": rating.provisional}
                if rating
                else None
            ),
        }

    variants = sorted({*tallies, *losses} - {*DIFFICULTIES})
    return [record(key) for key in (*DIFFICULTIES, *variants)]


def progress_json(player: User, rules_key: str) -> ProgressJson:
    wins = player.results.filter(
        rules_key=rules_key, terms_key__in=ON_GLOBAL_BOARDS, time_ms__lt=NO_TIME
    )
    times = wins.order_by("-finished_at").values_list("finished_at", "time_ms")
    races = player.rating_changes.filter(rules_key=rules_key)
    ratings = races.order_by("-at").values_list("at", "after")
    return {
        "times_ms": _points(list(times[:CHART_POINTS])),
        "best_times_ms": _bests(wins),
        "best_averages_ms": _bests(player.averages.filter(rules_key=rules_key)),
        "ratings": _points(list(ratings[:CHART_POINTS])),
    }


def _bests(timed: QuerySet[Any]) -> list[PointJson]:
    best_before = Window(Min("time_ms"), order_by=("finished_at", "pk"), frame=RowRange(end=-1))
    bests = timed.annotate(before=best_before).filter(Q(before=None) | Q(time_ms__lt=F("before")))
    return _points(
        list(bests.order_by("time_ms").values_list("finished_at", "time_ms")[:CHART_POINTS])
    )


def _points(latest_first: list[tuple[datetime, int]]) -> list[PointJson]:
    return [{"at": at.isoformat(), "value": value} for at, value in reversed(latest_first)]
