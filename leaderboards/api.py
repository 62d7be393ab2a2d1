from typing import TypedDict

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.sessions import player_of
from config.api.endpoints import Endpoint
from config.api.etags import with_etag
from config.api.pagination import Page, next_address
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


class RatingLeaderboard(Page[RatingRow]):
    me: RatingRow | None


class StreakLeaderboard(Page[StreakRow]):
    me: StreakRow | None


def _answer(request: Request, query_type: type[BoardQuery]) -> Response:
    query, viewer = query_type.read(request.query_params), player_of(request)
    board = query_type.board(query, viewer, timezone.now())
    rows, cursor = board.page(query["limit"], query["cursor"])
    page = {"results": rows, "next": next_address(request, cursor), "me": board.row_of(viewer)}
    return with_etag(request, Response(page))


class DailyBoardView(APIView):
    @Endpoint("daily_leaderboard", returns={200: DailyLeaderboard, 304: None}, query=DailyQuery)
    def get(self, request: Request) -> Response:
        """The winners of one daily."""
        return _answer(request, DailyQuery)


class GlobalBoardView(APIView):
    @Endpoint("global_leaderboard", returns={200: TallyLeaderboard, 304: None}, query=GlobalQuery)
    def get(self, request: Request) -> Response:
        """Each player's ranked wins in a period."""
        return _answer(request, GlobalQuery)


class DealBoardView(APIView):
    @Endpoint("deal_leaderboard", returns={200: TallyLeaderboard, 304: None}, query=DealQuery)
    def get(self, request: Request) -> Response:
        """The fewest moves on one deal, practice included. Refused while the deal is guarded."""
        return _answer(request, DealQuery)


class RatingBoardView(APIView):
    @Endpoint("rating_leaderboard", returns={200: RatingLeaderboard, 304: None}, query=RatingQuery)
    def get(self, request: Request) -> Response:
        """Quick-race ratings that are no longer provisional."""
        return _answer(request, RatingQuery)


class StreakBoardView(APIView):
    @Endpoint("streak_leaderboard", returns={200: StreakLeaderboard, 304: None}, query=StreakQuery)
    def get(self, request: Request) -> Response:
        """The longest runs of days with a daily won."""
        return _answer(request, StreakQuery)
