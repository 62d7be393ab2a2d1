"""The names of the tallied boards. The period is in the name, so midnight resets nothing."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from enum import StrEnum
from itertools import product

from leaderboards.models import Result


def end_of_month(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    def first_day(self, day: date) -> date:
        """The start of the period that holds `day`. Weeks begin on Monday."""
        match self:
            case Period.DAY:
                return day
            case Period.WEEK:
                return day - timedelta(days=day.weekday())
            case Period.MONTH:
                return day.replace(day=1)
            case Period.ALL:
                return date.min

    def last_day(self, day: date) -> date | None:
        match self:
            case Period.DAY:
                return day
            case Period.WEEK:
                return day + min(timedelta(days=6 - day.weekday()), date.max - day)
            case Period.MONTH:
                return end_of_month(day)
            case Period.ALL:
                return None


class AverageOrder(StrEnum):
    TIME = "time"
    PAR = "par"


def global_board_name(
    rules_key: str, period: Period, day: date, mode: str | None, stars: int | None
) -> str:
    return f"{rules_key}/{period}/{period.first_day(day)}/{mode or ''}/{stars or ''}"


def average_board_name(rules_key: str, period: Period, day: date, order: AverageOrder) -> str:
    return f"{rules_key}/{period}/{period.first_day(day)}/{order}"


def season_board_name(rules_key: str, day: date) -> str:
    return f"{rules_key}/{Period.MONTH}/{Period.MONTH.first_day(day)}"


def span_named(board: str) -> tuple[str, Period, date]:
    """The rule set, period and first day of any board that has a period."""
    rules_key, period, first_day, *_ = board.removeprefix(league_board_name("", True)).split("/")
    return rules_key, Period(period), date.fromisoformat(first_day)


def deal_board_name(rules_key: str, number: int) -> str:
    return f"{rules_key}/deal/{number}"


def is_deal_board(board: str) -> bool:
    return "/deal/" in board


def league_board_name(board: str, bots: bool) -> str:
    return f"bots/{board}" if bots else board


def boards_counting(result: Result) -> dict[str, date | None]:
    """Each board's name, and the last day of its period."""
    return {league_board_name(board, result.by_bot): day for board, day in _boards_counting(result)}


def _boards_counting(result: Result) -> Iterator[tuple[str, date | None]]:
    if result.deal_number is not None:
        yield deal_board_name(result.rules_key, result.deal_number), None
    if result.terms.on_global_boards:
        for period, mode, stars in product(Period, (None, result.terms.mode), (None, result.stars)):
            name = global_board_name(result.rules_key, period, result.day, mode, stars)
            yield name, period.last_day(result.day)
