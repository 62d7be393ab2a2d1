"""Reads a query string into the board that it asks for. The API and the pages share it."""

from datetime import datetime
from typing import Any

from rest_framework import serializers

from accounts.models import User
from game.engine.scoring import MAX_STARS
from game.play.api.serializers import RulesInput
from game.play.deals import describe_deal
from game.play.guard import require_unguarded
from game.play.models import RANKED_MODES
from game.races.dailies import utc_day
from leaderboards.board_names import Period
from leaderboards.boards import Order, daily_board, deal_board, global_board
from leaderboards.ranking import Ranking

PAGE_SIZE = 50
MAX_PAGE_SIZE = 200


class BoardQuery(RulesInput):
    limit = serializers.IntegerField(default=PAGE_SIZE, min_value=1, max_value=MAX_PAGE_SIZE)
    cursor = serializers.CharField(default=None)

    @staticmethod
    def board(query: dict[str, Any], viewer: User | None, now: datetime) -> Ranking[Any]:
        raise NotImplementedError


class ScoredQuery(BoardQuery):
    stars = serializers.IntegerField(default=None, min_value=1, max_value=MAX_STARS)
    order = serializers.ChoiceField([order.value for order in Order], default=Order.STARS.value)


class DailyQuery(ScoredQuery):
    date = serializers.DateField(default=None)

    @staticmethod
    def board(query: dict[str, Any], viewer: User | None, now: datetime) -> Ranking[Any]:
        day = query["date"] or utc_day(now)
        return daily_board(query["rules"], day, Order(query["order"]), query["stars"])


class GlobalQuery(ScoredQuery):
    period = serializers.ChoiceField([period.value for period in Period], default=Period.ALL.value)
    mode = serializers.ChoiceField([mode.value for mode in RANKED_MODES], default=None)

    @staticmethod
    def board(query: dict[str, Any], viewer: User | None, now: datetime) -> Ranking[Any]:
        order, period = Order(query["order"]), Period(query["period"])
        return global_board(
            query["rules"], utc_day(now), order, query["stars"], period, query["mode"]
        )


class DealQuery(BoardQuery):
    deal = serializers.IntegerField()

    @staticmethod
    def board(query: dict[str, Any], viewer: User | None, now: datetime) -> Ranking[Any]:
        require_unguarded(describe_deal(query["deal"], query["rules"]), viewer, now)
        return deal_board(query["rules"], query["deal"])
