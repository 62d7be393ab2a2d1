from typing import TypedDict

from django.utils.decorators import method_decorator
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page
from django.views.decorators.vary import vary_on_headers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.sessions import player_of
from common import server_time
from common.api.endpoints import Endpoint
from common.api.pagination import Page, next_address
from game.play.models import Origin
from leaderboards.queries import (
    BoardQuery,
    DailyQuery,
    DealQuery,
    GlobalQuery,
    RatingQuery,
    StreakQuery,
)


class Ranked(TypedDict):
    rank: int
    username: str


class ResultRow(Ranked):
    """One win. `time_ms` is null if it was paused, or played elsewhere."""

    stars: int
    time_ms: int | None
    moves: int
    game: str


class TallyRow(ResultRow):
    """Total stars, best time and fewest moves. `game` set the time, or by moves the moves."""

    wins: int


class DealRow(TallyRow):
    """A win of any `origin` but `played` ranks below all that are, and counts only as one."""

    origin: Origin


class RatingRow(Ranked):
    rating: int
    races: int


class StreakRow(Ranked):
    """Days in a row with a daily won."""

    current: int
    best: int


class DailyLeaderboard(Page[ResultRow]):
    me: ResultRow | None


class TallyLeaderboard(Page[TallyRow]):
    me: TallyRow | None


class DealLeaderboard(Page[DealRow]):
    me: DealRow | None


class RatingLeaderboard(Page[RatingRow]):
    me: RatingRow | None


class StreakLeaderboard(Page[StreakRow]):
    me: StreakRow | None


def _answer(request: Request, query_type: type[BoardQuery]) -> Response:
    query, viewer = query_type.read(request.query_params), player_of(request)
    board = query_type.board(query, viewer, server_time.now())
    rows, cursor = board.page(query["limit"], query["cursor"])
    page = {"results": rows, "next": next_address(request, cursor), "me": board.row_of(viewer)}
    return Response(page)


@method_decorator(conditional_page, name="dispatch")
@method_decorator(cache_control(private=True, no_cache=True), name="dispatch")
@method_decorator(vary_on_headers("Authorization", "Cookie"), name="dispatch")
class _BoardView(APIView):
    """Those who poll can skip an answer that they already have."""


class DailyBoardView(_BoardView):
    @Endpoint("daily_leaderboard", returns={200: DailyLeaderboard, 304: None}, query=DailyQuery)
    def get(self, request: Request) -> Response:
        """The winners of one daily."""
        return _answer(request, DailyQuery)


class GlobalBoardView(_BoardView):
    @Endpoint("global_leaderboard", returns={200: TallyLeaderboard, 304: None}, query=GlobalQuery)
    def get(self, request: Request) -> Response:
        """Each player's ranked wins in a period."""
        return _answer(request, GlobalQuery)


class DealBoardView(_BoardView):
    @Endpoint("deal_leaderboard", returns={200: DealLeaderboard, 304: None}, query=DealQuery)
    def get(self, request: Request) -> Response:
        """The fewest moves on one deal, practice included. Refused while the deal is guarded."""
        return _answer(request, DealQuery)


class RatingBoardView(_BoardView):
    @Endpoint("rating_leaderboard", returns={200: RatingLeaderboard, 304: None}, query=RatingQuery)
    def get(self, request: Request) -> Response:
        """Quick-race ratings that are no longer provisional."""
        return _answer(request, RatingQuery)


class StreakBoardView(_BoardView):
    @Endpoint("streak_leaderboard", returns={200: StreakLeaderboard, 304: None}, query=StreakQuery)
    def get(self, request: Request) -> Response:
        """The longest runs of days with a daily won."""
        return _answer(request, StreakQuery)
