"""Reads a query string into the board that it asks for. The API and the pages share it."""

from datetime import date, datetime
from typing import Any, NamedTuple

from rest_framework import serializers

from accounts.finding import find_player
from accounts.models import User
from common.api.inputs import Input
from common.api.pagination import PageQuery
from game.engine.deals import FIRST_DEAL, LAST_DEAL
from game.engine.scoring import MAX_STARS
from game.play.api.serializers import RulesInput
from game.play.deals.guard import require_unguarded
from game.play.deals.supply import describe_deal
from game.play.terms import ON_GLOBAL_BOARDS, TERMS
from game.races.dailies.queries import MonthQuery
from game.races.dailies.schedule import utc_day
from game.social.clubs.roles import club_for
from game.social.groups import club_group, followed_group
from leaderboards import boards
from leaderboards.board_names import AverageOrder, Period
from leaderboards.boards import Order, StreakOrder
from leaderboards.ranking import Page, Ranking

Query = dict[str, Any]


class Span(NamedTuple):
    """The period that a board covers, and any day in it."""

    period: Period
    day: date


def _order(*orders: str) -> serializers.ChoiceField:
    """The first is the default."""
    return serializers.ChoiceField(list(map(str, orders)), default=str(orders[0]))


class RowsQuery(PageQuery):
    """Which of a board's rows."""

    around = serializers.CharField(
        default=None, max_length=64, help_text="A player, to be in the middle of the page."
    )

    @staticmethod
    def page(query: Query, board: Ranking[Any]) -> Page:
        if query["around"] and not query["cursor"]:
            return board.page_around(find_player(query["around"]), query["limit"])
        return board.page(query["limit"], query["cursor"])


class BoardQuery(Input):
    bots = serializers.BooleanField(default=False, help_text="The bots' board, not the people's.")
    club = serializers.CharField(
        default=None, max_length=64, help_text="A club's slug. Ranks only its members."
    )
    following = serializers.BooleanField(
        default=False, help_text="Ranks only the caller and those whom they follow."
    )

    @classmethod
    def ranking(cls, query: Query, viewer: User | None, now: datetime) -> Ranking[Any]:
        """What a route or a page shows: the board, among the players that the query names."""
        board = cls.board(query, viewer, now)
        if query["club"]:
            board = board.within(club_group(club_for(viewer, query["club"])))
        return board.within(followed_group(viewer)) if query["following"] else board

    @classmethod
    def span(cls, query: Query, now: datetime) -> Span:
        return Span(Period.ALL, utc_day(now))

    @classmethod
    def board(cls, query: Query, viewer: User | None, now: datetime) -> Ranking[Any]:
        """With everyone on it."""
        raise NotImplementedError


class ScoredQuery(RulesInput, BoardQuery):
    stars = serializers.IntegerField(
        default=None, min_value=1, max_value=MAX_STARS, help_text="Only wins with exactly so many."
    )
    order = _order(*Order)


class PeriodQuery(RulesInput, BoardQuery):
    period = serializers.ChoiceField(
        [period.value for period in Period],
        default=None,
        help_text="`all` by default, or with a `date`, `day`.",
    )
    date = serializers.DateField(default=None, help_text="Any UTC day of it. Today by default.")

    def validate(self, attrs: Query) -> Query:
        if attrs["date"] and attrs["period"] == Period.ALL:
            raise serializers.ValidationError(
                {"date": "It needs a period of a day, week or month."}
            )
        period = attrs["period"] or (Period.DAY if attrs["date"] else Period.ALL)
        return super().validate(attrs) | {"period": Period(period)}

    @classmethod
    def span(cls, query: Query, now: datetime) -> Span:
        return Span(query["period"], query["date"] or utc_day(now))


class DailyQuery(ScoredQuery):
    date = serializers.DateField(default=None, help_text="A UTC day. Today by default.")

    @classmethod
    def span(cls, query: Query, now: datetime) -> Span:
        return Span(Period.DAY, query["date"] or utc_day(now))

    @classmethod
    def board(cls, query: Query, viewer: User | None, now: datetime) -> Ranking[Any]:
        day, order = cls.span(query, now).day, Order(query["order"])
        return boards.daily_board(query["rules"], day, order, query["stars"], query["bots"])


class GlobalQuery(PeriodQuery, ScoredQuery):
    mode = serializers.ChoiceField(
        sorted({TERMS[key].mode.value for key in ON_GLOBAL_BOARDS}), default=None
    )

    @classmethod
    def board(cls, query: Query, viewer: User | None, now: datetime) -> Ranking[Any]:
        (period, day), order = cls.span(query, now), Order(query["order"])
        return boards.global_board(
            query["rules"], day, order, query["stars"], period, query["mode"], query["bots"]
        )


class AverageQuery(PeriodQuery):
    order = _order(*AverageOrder)

    @classmethod
    def board(cls, query: Query, viewer: User | None, now: datetime) -> Ranking[Any]:
        (period, day), order = cls.span(query, now), AverageOrder(query["order"])
        return boards.average_board(query["rules"], day, order, period, query["bots"])


class SeasonQuery(RulesInput, MonthQuery, BoardQuery):
    @classmethod
    def span(cls, query: Query, now: datetime) -> Span:
        return Span(Period.MONTH, query.get("month") or utc_day(now))

    @classmethod
    def board(cls, query: Query, viewer: User | None, now: datetime) -> Ranking[Any]:
        return boards.season_board(query["rules"], cls.span(query, now).day, query["bots"])


class DealQuery(RulesInput, BoardQuery):
    deal = serializers.IntegerField(help_text=f"From {FIRST_DEAL} to {LAST_DEAL}.")
    order = _order(Order.MOVES, Order.TIME)

    @classmethod
    def board(cls, query: Query, viewer: User | None, now: datetime) -> Ranking[Any]:
        rules, number = query["rules"], query["deal"]
        require_unguarded(describe_deal(number, rules), viewer, now)
        return boards.deal_board(rules, number, Order(query["order"]), query["bots"])


class RatingQuery(RulesInput, BoardQuery):
    @classmethod
    def board(cls, query: Query, viewer: User | None, now: datetime) -> Ranking[Any]:
        return boards.rating_board(query["rules"], query["bots"])


class PuzzleQuery(BoardQuery):
    @classmethod
    def board(cls, query: Query, viewer: User | None, now: datetime) -> Ranking[Any]:
        return boards.puzzle_board(query["bots"])


class StreakQuery(BoardQuery):
    order = _order(*StreakOrder)

    @classmethod
    def board(cls, query: Query, viewer: User | None, now: datetime) -> Ranking[Any]:
        return boards.streak_board(utc_day(now), StreakOrder(query["order"]), query["bots"])


class WinStreakQuery(RulesInput, StreakQuery):
    @classmethod
    def board(cls, query: Query, viewer: User | None, now: datetime) -> Ranking[Any]:
        return boards.win_streak_board(query["rules"], StreakOrder(query["order"]), query["bots"])


# By the name that the routes and the page give each board.
QUERIES: dict[str, type[BoardQuery]] = {
    "averages": AverageQuery,
    "daily": DailyQuery,
    "season": SeasonQuery,
    "global": GlobalQuery,
    "deal": DealQuery,
    "ratings": RatingQuery,
    "puzzles": PuzzleQuery,
    "streaks": StreakQuery,
    "win-streaks": WinStreakQuery,
}
