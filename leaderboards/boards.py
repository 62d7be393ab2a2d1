"""The boards, each with its one order. Bots have a set of their own."""

from datetime import date
from enum import StrEnum
from functools import partial
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery, Value

from accounts.models import BOT_OR_BANNED, User
from common.refusals import RefusalError
from game.engine.rules import Rules
from game.learning.puzzles.models import PROVISIONAL_ATTEMPTS, PuzzleRating
from game.learning.streak.models import LADDER_ORDERS, Ladder
from game.play.models import Game
from game.play.terms import DAILY
from game.races.dailies.schedule import find_daily, require_difficulty
from game.races.models import Rating
from leaderboards.averaging import over_par_of
from leaderboards.board_names import (
    AverageOrder,
    Period,
    average_board_name,
    deal_board_name,
    global_board_name,
    league_board_name,
    season_board_name,
)
from leaderboards.models import (
    AVERAGE_ORDER,
    DAILY_ORDERS,
    DEAL_ORDER,
    NO_TIME,
    SEASON_ORDER,
    STREAK_ORDERS,
    TALLY_ORDERS,
    AverageFigures,
    BestAverage,
    Result,
    SeasonTally,
    Streak,
    Tally,
)
from leaderboards.ranking import Ranking, Record, Row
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
    name = league_board_name(f"daily/{race and race.pk}/{stars}", bots)
    return Ranking(name, results, DAILY_ORDERS[order], _result_figures)


def global_board(
    rules: Rules,
    day: date,
    order: Order = Order.STARS,
    stars: int | None = None,
    period: Period = Period.ALL,
    mode: str | None = None,
    bots: bool = False,
) -> Ranking[Tally]:
    name = league_board_name(global_board_name(rules.key, period, day, mode, stars), bots)
    tallies = _on_board(Tally, name, bots)
    if order is Order.TIME:
        name, tallies = f"{name}/timed", tallies.filter(time_ms__lt=NO_TIME)
    return Ranking(f"global/{name}", tallies, TALLY_ORDERS[order], partial(_tally_figures, order))


def deal_board(
    rules: Rules, number: int, order: Order = Order.MOVES, bots: bool = False
) -> Ranking[Tally]:
    """The open board of one deal. The caller checks the guard."""
    name = league_board_name(deal_board_name(rules.key, number), bots)
    tallies, by_time = _on_board(Tally, name, bots), order is Order.TIME
    run = Game.objects.filter(pk=OuterRef("time_game" if by_time else "moves_game"))
    tallies = tallies.filter(Q(time_ms__lt=NO_TIME) if by_time else Q(second_hand__isnull=False))

    def figures(tally: Any) -> Row:
        return _tally_figures(order, tally) | {"origin": tally.origin}

    tallies = tallies.annotate(origin=Subquery(run.values("origin")))
    fields = TALLY_ORDERS[order] if by_time else DEAL_ORDER
    return Ranking(f"{name}/{order}", tallies, fields, figures)


def average_board(
    rules: Rules,
    day: date,
    order: AverageOrder = AverageOrder.TIME,
    period: Period = Period.ALL,
    bots: bool = False,
) -> Ranking[BestAverage]:
    name = league_board_name(average_board_name(rules.key, period, day, order), bots)
    averages = _on_board(BestAverage, name, bots)
    return Ranking(f"averages/{name}", averages, AVERAGE_ORDER, average_figures)


def season_board(rules: Rules, day: date, bots: bool = False) -> Ranking[SeasonTally]:
    require_difficulty(rules)
    name = league_board_name(season_board_name(rules.key, day), bots)

    def figures(tally: SeasonTally) -> Row:
        return {"points": tally.points, "days": tally.days}

    return Ranking(f"season/{name}", _on_board(SeasonTally, name, bots), SEASON_ORDER, figures)


def streak_board(
    today: date, order: StreakOrder = StreakOrder.CURRENT, bots: bool = False
) -> Ranking[Streak]:
    streaks = Streak.objects.filter(_league(bots))
    if order is StreakOrder.CURRENT:
        streaks = streaks.filter(last_day__gte=oldest_living_day(today))

    def figures(streak: Streak) -> Row:
        return {"current": current_length(streak, today), "best": streak.best}

    return Ranking(f"streaks/{bots}/{order}/{today}", streaks, STREAK_ORDERS[order], figures)


def win_streak_board(
    rules: Rules, order: StreakOrder = StreakOrder.CURRENT, bots: bool = False
) -> Ranking[Ladder]:
    ladders = Ladder.objects.filter(_by_player(bots), rules_key=rules.key, **{f"{order}__gt": 0})

    def figures(ladder: Ladder) -> Row:
        return {"current": ladder.current, "best": ladder.best}

    name = f"win-streaks/{bots}/{rules.key}/{order}"
    return Ranking(name, ladders, LADDER_ORDERS[order], figures)


def rating_board(rules: Rules, bots: bool = False) -> Ranking[Rating]:
    """Provisional ratings are left off: one lucky race would top the board."""
    if rules.difficulty is None:
        raise RefusalError("unrated", f"{rules.name} is not rated. Choose easy, medium or hard.")
    ratings = Rating.objects.filter(_by_player(bots), rules_key=rules.key, provisional=False)

    def figures(rating: Rating) -> Row:
        return {"rating": rating.rating, "races": rating.races}

    return Ranking(f"ratings/{bots}/{rules.key}", ratings, ("-rating",), figures)


def puzzle_board(bots: bool = False) -> Ranking[PuzzleRating]:
    ratings = PuzzleRating.objects.filter(_by_player(bots), attempts__gte=PROVISIONAL_ATTEMPTS)

    def figures(rating: PuzzleRating) -> Row:
        return {"rating": rating.rating, "attempts": rating.attempts, "solved": rating.solved}

    return Ranking(f"puzzles/{bots}", ratings, ("-rating",), figures)


def average_figures(average: AverageFigures) -> Row:
    games, times_ms, overs_par = map(list, zip(*average.deals, strict=True))
    return {
        "time_ms": average.time_ms,
        "over_par": over_par_of(average.over_par_sum),
        "games": games,
        "times_ms": times_ms,
        "overs_par": overs_par,
        "finished_at": average.finished_at.isoformat(),
    }


def _league(bots: bool) -> Q:
    # Django would write a bare `NOT by_bot`, for which SQLite uses no index.
    return Q(by_bot=Value(bots)) & in_good_standing(bots)


def _by_player(bots: bool) -> Q:
    """The league, for rows that do not say which they are in."""
    return Q(player__is_bot=True, player__is_active=True) if bots else in_good_standing(bots)


def in_good_standing(bots: bool) -> Q:
    """A long history is hidden at once, though its rows take a while to clear."""
    unfit = User.objects.filter(BOT_OR_BANNED)
    # Leaving out the few is far cheaper than joining every row to its player.
    return ~Q(player__in=unfit.filter(is_active=False) if bots else unfit)


def _on_board(model: type[Record], name: str, bots: bool) -> QuerySet[Record]:
    return model._default_manager.filter(in_good_standing(bots), board=name)


def _tally_figures(order: Order, tally: Tally) -> Row:
    game_id = tally.moves_game if order is Order.MOVES else tally.time_game
    return _figures(tally, game_id) | {"wins": tally.wins}


def _result_figures(result: Result) -> Row:
    return _figures(result, result.game_id)


def _figures(record: Result | Tally, game_id: str) -> Row:
    time_ms = None if record.time_ms == NO_TIME else record.time_ms
    return {"stars": record.stars, "time_ms": time_ms, "moves": record.moves, "game": game_id}
