from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.sessions import player_of
from leaderboards.queries import BoardQuery


class BoardView(APIView):
    query_type = BoardQuery

    def get(self, request: Request) -> Response:
        query, viewer = self.query_type.read(request.query_params), player_of(request)
        board = self.query_type.board(query, viewer, timezone.now())
        rows, cursor = board.page(query["limit"], query["cursor"])
        next_url = cursor and replace_query_param(request.build_absolute_uri(), "cursor", cursor)
        return Response({"results": rows, "next": next_url, "me": board.row_of(viewer)})
