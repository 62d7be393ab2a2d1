"""The boards, each with its one order. Bots have a set of their own."""

from datetime import date
from enum import StrEnum
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery, Value

from accounts.models import BOT_OR_BANNED, User
from common.refusals import RefusalError
from game.engine.rules import Rules
from game.play.models import Game
from game.play.terms import DAILY
from game.races.dailies.schedule import find_daily, require_difficulty
from game.races.models import Rating
from leaderboards.board_names import Period, deal_board_name, global_board_name, league_board_name
from leaderboards.models import (
    DAILY_ORDERS,
    DEAL_ORDER,
    NO_TIME,
    STREAK_ORDERS,
    TALLY_ORDERS,
    Result,
    Streak,
    Tally,
)
from leaderboards.ranking import Ranking, Row
from leaderboards.streaks import current_length, oldest_living_day


class Order(StrEnum):
    STARS = "stars"
    TIME = "time"
    MOVES = "moves"


class StreakOrder(StrEnum):
    CURRENT = "current"
    BEST = "best"


def daily_board(
    rules: Rules,
    day: date,
    order: Order = Order.STARS,
    stars: int | None = None,
    bots: bool = False,
) -> Ranking[Result]:
    require_difficulty(rules)
    race = find_daily(day, rules)
    results = Result.objects.filter(race_id=race.pk) if race else Result.objects.none()
    if stars:
        results = results.filter(stars=stars)
    results = results.filter(_league(bots), terms_key=DAILY.key)
    return Ranking(results, DAILY_ORDERS[order], _result_figures)


def global_board(
    rules: Rules,
    today: date,
    order: Order = Order.STARS,
    stars: int | None = None,
    period: Period = Period.ALL,
    mode: str | None = None,
    bots: bool = False,
) -> Ranking[Tally]:
    tallies = _tallies(global_board_name(rules.key, period, today, mode, stars), bots)
    if order is Order.TIME:
        tallies = tallies.filter(time_ms__lt=NO_TIME)

    def figures(tally: Tally) -> Row:
        game_id = tally.moves_game if order is Order.MOVES else tally.time_game
        return _figures(tally, game_id) | {"wins": tally.wins}

    return Ranking(tallies, TALLY_ORDERS[order], figures)


def deal_board(rules: Rules, number: int, bots: bool = False) -> Ranking[Tally]:
    """The open board of one deal, by fewest moves. The caller checks the guard."""
    origin = Subquery(Game.objects.filter(pk=OuterRef("moves_game")).values("origin"))
    tallies = _tallies(deal_board_name(rules.key, number), bots).filter(second_hand__isnull=False)

    def figures(tally: Any) -> Row:
        return _figures(tally, tally.moves_game) | {"wins": tally.wins, "origin": tally.origin}

    return Ranking(tallies.annotate(origin=origin), DEAL_ORDER, figures)


def streak_board(
    today: date, order: StreakOrder = StreakOrder.CURRENT, bots: bool = False
) -> Ranking[Streak]:
    streaks = Streak.objects.filter(_league(bots))
    if order is StreakOrder.CURRENT:
        streaks = streaks.filter(last_day__gte=oldest_living_day(today))

    def figures(streak: Streak) -> Row:
        return {"current": current_length(streak, today), "best": streak.best}

    return Ranking(streaks, STREAK_ORDERS[order], figures)


def rating_board(rules: Rules, bots: bool = False) -> Ranking[Rating]:
    """Provisional ratings are left off: one lucky race would top the board."""
    if rules.difficulty is None:
        raise RefusalError("unrated", f"{rules.name} is not rated. Choose easy, medium or hard.")
    ratings = Rating.objects.filter(rules_key=rules.key, provisional=False)
    if bots:
        ratings = ratings.filter(player__is_bot=True, player__is_active=True)
    else:
        ratings = ratings.filter(_in_good_standing(bots))
    return Ranking(ratings, ("-rating",), lambda row: {"rating": row.rating, "races": row.races})


def _league(bots: bool) -> Q:
    # Django would write a bare `NOT by_bot`, for which SQLite uses no index.
    return Q(by_bot=Value(bots)) & _in_good_standing(bots)


def _in_good_standing(bots: bool) -> Q:
    """A long history is hidden at once, though its rows take a while to clear."""
    unfit = User.objects.filter(BOT_OR_BANNED)
    # Leaving out the few is far cheaper than joining every row to its player.
    return ~Q(player__in=unfit.filter(is_active=False) if bots else unfit)


def _tallies(board: str, bots: bool) -> QuerySet[Tally]:
    return Tally.objects.filter(_in_good_standing(bots), board=league_board_name(board, bots))


def _result_figures(result: Result) -> Row:
    return _figures(result, result.game_id)


def _figures(record: Result | Tally, game_id: str) -> Row:
    time_ms = None if record.time_ms == NO_TIME else record.time_ms
    return {"stars": record.stars, "time_ms": time_ms, "moves": record.moves, "game": game_id}
