"""The names of the tallied boards. The period is in the name, so midnight resets nothing."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from enum import StrEnum
from itertools import product

from leaderboards.models import Result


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
                return self.first_day(day) + timedelta(days=6)
            case Period.MONTH:
                return day.replace(day=monthrange(day.year, day.month)[1])
            case Period.ALL:
                return None


def global_board_name(
    rules_key: str, period: Period, day: date, mode: str | None, stars: int | None
) -> str:
    return f"{rules_key}/{period}/{period.first_day(day)}/{mode or ''}/{stars or ''}"


def deal_board_name(rules_key: str, number: int) -> str:
    return f"{rules_key}/deal/{number}"


def is_deal_board(board: str) -> bool:
    return "/deal/" in board


def league_board_name(board: str, bots: bool) -> str:
    return f"bots/{board}" if bots else board


def boards_counting(result: Result) -> dict[str, date | None]:
    """Each board's name, and the last day on which it is shown."""
    return {league_board_name(board, result.by_bot): day for board, day in _boards_counting(result)}


def _boards_counting(result: Result) -> Iterator[tuple[str, date | None]]:
    if result.deal_number is not None:
        yield deal_board_name(result.rules_key, result.deal_number), None
    if result.terms.ranked:
        for period, mode, stars in product(Period, (None, result.terms.mode), (None, result.stars)):
            name = global_board_name(result.rules_key, period, result.day, mode, stars)
            yield name, period.last_day(result.day)
