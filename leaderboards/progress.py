"""How a player has come on over time, for the profile's charts."""

from collections import Counter
from datetime import datetime
from typing import Any, NamedTuple, TypedDict

from django.db.models import F, Min, Q, QuerySet, RowRange, Window

from accounts.models import User
from common.api.shapes import Moment
from game.play.deals.guard import guarded_numbers
from game.play.models import UNTOUCHED, Origin, Status
from game.play.terms import ON_GLOBAL_BOARDS
from leaderboards.models import NO_TIME

CHART_POINTS = 100
# The win rates are of present form, and cost the same however long the history.
RECENT_GAMES = 500


class PointJson(TypedDict):
    at: Moment
    value: int


class GradeRateJson(TypedDict):
    grade: int
    played: int
    won: int


class ProgressJson(TypedDict):
    """The latest hundred points of each, oldest first. A best is there from when it was set.

    `grades` and `moves_over_par` come from the latest 500 finished games, practice included, and
    leave out a deal for as long as it is guarded. `puzzle_ratings` is the same under any rules.
    """

    times_ms: list[PointJson]
    best_times_ms: list[PointJson]
    best_averages_ms: list[PointJson]
    ratings: list[PointJson]
    grades: list[GradeRateJson]
    moves_over_par: list[PointJson]
    puzzle_ratings: list[PointJson]


class _Finished(NamedTuple):
    status: str
    moves: int
    active_at: datetime
    number: int
    par: int | None
    grade: int | None


def progress_json(player: User, rules_key: str, now: datetime) -> ProgressJson:
    wins = player.results.filter(
        rules_key=rules_key, terms_key__in=ON_GLOBAL_BOARDS, time_ms__lt=NO_TIME
    )
    times = wins.order_by("-finished_at").values_list("finished_at", "time_ms")
    races = player.rating_changes.filter(rules_key=rules_key)
    ratings = races.order_by("-at").values_list("at", "after")
    puzzles = player.puzzle_attempts.filter(rating__isnull=False)
    puzzle_ratings: QuerySet[Any, Any] = puzzles.order_by("-at", "-pk").values_list("at", "rating")
    recent = _recent_games(player, rules_key, now)
    over_par = [
        (game.active_at, game.moves - game.par)
        for game in recent
        if game.status == Status.WON and game.par
    ]
    return {
        "times_ms": _points(list(times[:CHART_POINTS])),
        "best_times_ms": _bests(wins),
        "best_averages_ms": _bests(player.averages.filter(rules_key=rules_key)),
        "ratings": _points(list(ratings[:CHART_POINTS])),
        "grades": _grade_rates(recent),
        "moves_over_par": _points(sorted(over_par, reverse=True)[:CHART_POINTS]),
        "puzzle_ratings": _points(list(puzzle_ratings[:CHART_POINTS])),
    }


def _recent_games(player: User, rules_key: str, now: datetime) -> list[_Finished]:
    """Whole deals that were played here. A win that waits for a moderator counts neither way."""
    games = player.games.filter(
        Q(status=Status.WON, flag_reason="") | Q(status__in=(Status.LOST, Status.REJECTED)),
        origin=Origin.PLAYED,
        private=False,
        deal__rules_key=rules_key,
        deal__number__isnull=False,
    ).exclude(UNTOUCHED)
    rows = games.order_by("-started_at").values_list(
        "status", "moves", "active_at", "deal__number", "deal__par", "deal__grade"
    )
    recent = list(map(_Finished._make, rows[:RECENT_GAMES]))
    guarded = guarded_numbers({game.number for game in recent}, now)
    return [game for game in recent if game.number not in guarded]


def _grade_rates(games: list[_Finished]) -> list[GradeRateJson]:
    played = Counter(game.grade for game in games if game.grade)
    won = Counter(game.grade for game in games if game.status == Status.WON)
    return [
        {"grade": grade, "played": played[grade], "won": won[grade]} for grade in sorted(played)
    ]


def _bests(timed: QuerySet[Any]) -> list[PointJson]:
    best_before = Window(Min("time_ms"), order_by=("finished_at", "pk"), frame=RowRange(end=-1))
    bests = timed.annotate(before=best_before).filter(Q(before=None) | Q(time_ms__lt=F("before")))
    return _points(
        list(bests.order_by("time_ms").values_list("finished_at", "time_ms")[:CHART_POINTS])
    )


def _points(latest_first: list[tuple[datetime, int]]) -> list[PointJson]:
    return [{"at": at.isoformat(), "value": value} for at, value in reversed(latest_first)]
