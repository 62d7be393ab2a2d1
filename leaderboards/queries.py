"""Reads a query string into the board that it asks for. The API and the pages share it."""

from datetime import datetime
from typing import Any

from rest_framework import serializers

from accounts.models import User
from common.api.pagination import PageQuery
from game.engine.deals import FIRST_DEAL, LAST_DEAL
from game.engine.scoring import MAX_STARS
from game.play.api.serializers import RulesInput
from game.play.deals.guard import require_unguarded
from game.play.deals.supply import describe_deal
from game.play.terms import RANKED, TERMS
from game.races.dailies.schedule import utc_day
from leaderboards import boards
from leaderboards.board_names import Period
from leaderboards.boards import Order, StreakOrder
from leaderboards.ranking import Ranking


class BoardQuery(PageQuery):
    bots = serializers.BooleanField(default=False, help_text="The bots' board, not the people's.")

    @staticmethod
    def board(query: dict[str, Any], viewer: User | None, now: datetime) -> Ranking[Any]:
        raise NotImplementedError


class ScoredQuery(RulesInput, BoardQuery):
    stars = serializers.IntegerField(
        default=None, min_value=1, max_value=MAX_STARS, help_text="Only wins with exactly so many."
    )
    order = serializers.ChoiceField([order.value for order in Order], default=Order.STARS.value)


class DailyQuery(ScoredQuery):
    date = serializers.DateField(default=None, help_text="A UTC day. Today by default.")

    @staticmethod
    def board(query: dict[str, Any], viewer: User | None, now: datetime) -> Ranking[Any]:
        day, order = query["date"] or utc_day(now), Order(query["order"])
        return boards.daily_board(query["rules"], day, order, query["stars"], query["bots"])


class GlobalQuery(ScoredQuery):
    period = serializers.ChoiceField([period.value for period in Period], default=Period.ALL.value)
    mode = serializers.ChoiceField(sorted({TERMS[key].mode.value for key in RANKED}), default=None)

    @staticmethod
    def board(query: dict[str, Any], viewer: User | None, now: datetime) -> Ranking[Any]:
        order, period, today = Order(query["order"]), Period(query["period"]), utc_day(now)
        return boards.global_board(
            query["rules"], today, order, query["stars"], period, query["mode"], query["bots"]
        )


class DealQuery(RulesInput, BoardQuery):
    deal = serializers.IntegerField(help_text=f"From {FIRST_DEAL} to {LAST_DEAL}.")

    @staticmethod
    def board(query: dict[str, Any], viewer: User | None, now: datetime) -> Ranking[Any]:
        require_unguarded(describe_deal(query["deal"], query["rules"]), viewer, now)
        return boards.deal_board(query["rules"], query["deal"], query["bots"])


class RatingQuery(RulesInput, BoardQuery):
    @staticmethod
    def board(query: dict[str, Any], viewer: User | None, now: datetime) -> Ranking[Any]:
        return boards.rating_board(query["rules"], query["bots"])


class StreakQuery(BoardQuery):
    order = serializers.ChoiceField(
        [order.value for order in StreakOrder], default=StreakOrder.CURRENT.value
    )

    @staticmethod
    def board(query: dict[str, Any], viewer: User | None, now: datetime) -> Ranking[Any]:
        return boards.streak_board(utc_day(now), StreakOrder(query["order"]), query["bots"])
