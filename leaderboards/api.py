"""Two routes for each board: a page of it, and all of it as CSV."""

from typing import Any, NamedTuple, get_args, get_type_hints

from django.http import StreamingHttpResponse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.sessions import player_of
from common import server_time
from common.api.endpoints import Endpoint
from common.api.pagination import next_address
from common.api.spreadsheets import CSV, spreadsheet
from common.api.validators import ValidatedView
from leaderboards import shapes
from leaderboards.queries import QUERIES, RowsQuery
from leaderboards.ranking import Row
from leaderboards.runs import RunJson, add_runs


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
    Route("puzzles", "puzzle", shapes.PuzzleLeaderboard, "Puzzle ratings that have settled"),
    Route("streaks", "streak", shapes.StreakLeaderboard, "Days in a row with a daily won"),
    Route("win-streaks", "win_streak", shapes.StreakLeaderboard, "Win streak games won in a row"),
)


def page_view(route: Route) -> Any:
    board_query = QUERIES[route.board]
    query_type: Any = type(f"Paged{board_query.__name__}", (board_query, RowsQuery), {})

    def get(view: APIView, request: Request) -> Response:
        query, viewer = query_type.read(request.query_params), player_of(request)
        now = server_time.now()
        board = board_query.ranking(query, viewer, now)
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
    return _view(ValidatedView, Endpoint(name, returns, query=query_type, refuses=[404])(get))


def csv_view(route: Route) -> Any:
    board_query = QUERIES[route.board]
    row_type, _ = get_args(get_type_hints(route.answer)["me"])
    fields = get_type_hints(row_type)
    columns = [name for name in fields if name != "run"]
    columns += [f"run_{name}" for name in get_type_hints(RunJson) if "run" in fields]

    def get(view: APIView, request: Request) -> StreamingHttpResponse:
        query, viewer = board_query.read(request.query_params), player_of(request)
        now = server_time.now()

        def with_runs(rows: list[Row]) -> list[Row]:
            add_runs(rows, viewer, now)
            return [
                row | {f"run_{name}": value for name, value in (row.get("run") or {}).items()}
                for row in rows
            ]

        batches = map(with_runs, board_query.ranking(query, viewer, now).in_batches())
        return spreadsheet(request, route.board, columns, batches)

    get.__doc__ = f"{route.summary}, as CSV."
    name = f"{route.operation}_leaderboard_csv"
    return _view(APIView, Endpoint(name, str, text_type=CSV, query=board_query, refuses=[404])(get))


def _view(base: type[APIView], get: Any) -> Any:
    view: Any = type("BoardView", (base,), {"get": get})
    return view.as_view()
