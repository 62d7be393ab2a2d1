"""Two routes for each board: a page of it, and all of it as CSV."""

from typing import Any, NamedTuple, get_args, get_type_hints

from django.http import StreamingHttpResponse
from django.utils.decorators import method_decorator
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page
from django.views.decorators.vary import vary_on_headers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.sessions import player_of
from common import server_time
from common.api.endpoints import Endpoint
from common.api.pagination import next_address
from leaderboards import shapes
from leaderboards.queries import QUERIES, RowsQuery
from leaderboards.runs import add_runs
from leaderboards.spreadsheets import csv_chunks


class Route(NamedTuple):
    board: str
    operation: str
    answer: type
    summary: str


ROUTES = (
    Route("averages", "average", shapes.AverageLeaderboard, "Each player's best average of 5"),
    Route("daily", "daily", shapes.DailyLeaderboard, "The winners of one daily"),
    Route("season", "season", shapes.SeasonLeaderboard, "The points from a month of dailies"),
    Route("global", "global", shapes.TallyLeaderboard, "Each player's ranked wins in a period"),
    Route("deal", "deal", shapes.DealLeaderboard, "The best wins of one deal that is not guarded"),
    Route("ratings", "rating", shapes.RatingLeaderboard, "Ratings that are no longer provisional"),
    Route("streaks", "streak", shapes.StreakLeaderboard, "Days in a row with a daily won"),
)


def page_view(route: Route) -> Any:
    board_query = QUERIES[route.board]
    query_type: Any = type(f"Paged{board_query.__name__}", (board_query, RowsQuery), {})

    def get(view: APIView, request: Request) -> Response:
        query, viewer = query_type.read(request.query_params), player_of(request)
        now = server_time.now()
        board = board_query.board(query, viewer, now)
        rows, next_cursor, previous_cursor = RowsQuery.page(query, board)
        me = board.row_of(viewer, rows)
        add_runs([*rows, me] if me else rows, viewer, now)
        return Response(
            {
                "results": rows,
                "next": next_address(request, next_cursor),
                "previous": next_address(request, previous_cursor),
                "total": board.total(*rows, me),
                "me": me,
            }
        )

    get.__doc__ = f"{route.summary}."
    returns = {200: route.answer, 304: None}
    name = f"{route.operation}_leaderboard"
    return _view(_Validated, Endpoint(name, returns, query=query_type, refuses=[404])(get))


def csv_view(route: Route) -> Any:
    board_query = QUERIES[route.board]
    row_type, _ = get_args(get_type_hints(route.answer)["me"])
    columns = [name for name in get_type_hints(row_type) if name != "run"]

    def get(view: APIView, request: Request) -> StreamingHttpResponse:
        query = board_query.read(request.query_params)
        board = board_query.board(query, player_of(request), server_time.now())
        disposition = content_disposition_header(True, f"freecell-{route.board}.csv")
        return StreamingHttpResponse(
            csv_chunks(columns, board.in_batches()),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": disposition},
        )

    get.__doc__ = f"{route.summary}, as CSV."
    return _view(
        APIView, Endpoint(f"{route.operation}_leaderboard_csv", str, query=board_query)(get)
    )


@method_decorator(conditional_page, name="dispatch")
@method_decorator(cache_control(private=True, no_cache=True), name="dispatch")
@method_decorator(vary_on_headers("Authorization", "Cookie"), name="dispatch")
class _Validated(APIView):
    """Those who poll can skip an answer that they already have."""


def _view(base: type[APIView], get: Any) -> Any:
    view: Any = type("BoardView", (base,), {"get": get})
    return view.as_view()
