"""The boards, each with its one order."""

from datetime import date
from enum import StrEnum

from game.engine.rules import Rules
from game.races.dailies import dailies_of, require_difficulty
from leaderboards.board_names import Period, deal_board_name, global_board_name
from leaderboards.models import NO_TIME, Result, Tally
from leaderboards.ranking import Ranking, Row


class Order(StrEnum):
    STARS = "stars"
    TIME = "time"
    MOVES = "moves"


_DAILY_ORDERS = {
    Order.STARS: ("-stars", "time_ms", "moves", "finished_at"),
    Order.TIME: ("time_ms", "-stars", "moves", "finished_at"),
    Order.MOVES: ("moves", "-stars", "time_ms", "finished_at"),
}
_TALLY_ORDERS = {
    Order.STARS: ("-stars", "time_ms", "stars_at"),
    Order.TIME: ("time_ms", "time_at"),
    Order.MOVES: ("moves", "moves_at"),
}


def daily_board(
    rules: Rules, day: date, order: Order = Order.STARS, stars: int | None = None
) -> Ranking[Result]:
    require_difficulty(rules)
    race = dailies_of(day).filter(rules_key=rules.key).first()
    results = Result.objects.filter(race_id=race.pk) if race else Result.objects.none()
    if stars:
        results = results.filter(stars=stars)
    return Ranking(results, _DAILY_ORDERS[order], _result_figures)


def global_board(
    rules: Rules,
    today: date,
    order: Order = Order.STARS,
    stars: int | None = None,
    period: Period = Period.ALL,
    mode: str | None = None,
) -> Ranking[Tally]:
    return _tallied(global_board_name(rules.key, period, today, mode, stars), order)


def deal_board(rules: Rules, number: int) -> Ranking[Tally]:
    """The open board of one deal, by fewest moves. The caller checks the guard."""
    return _tallied(deal_board_name(rules.key, number), Order.MOVES)


def _tallied(board: str, order: Order) -> Ranking[Tally]:
    tallies = Tally.objects.filter(board=board)
    if order is Order.TIME:
        tallies = tallies.filter(time_ms__lt=NO_TIME)

    def figures(tally: Tally) -> Row:
        game_id = tally.moves_game if order is Order.MOVES else tally.time_game
        return _figures(tally, game_id) | {"wins": tally.wins}

    return Ranking(tallies, _TALLY_ORDERS[order], figures)


def _result_figures(result: Result) -> Row:
    return _figures(result, result.game_id)


def _figures(record: Result | Tally, game_id: str) -> Row:
    time_ms = None if record.time_ms == NO_TIME else record.time_ms
    return {"stars": record.stars, "time_ms": time_ms, "moves": record.moves, "game": game_id}
