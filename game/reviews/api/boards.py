"""Shows how a pasted board is read, before anything is done with it."""

from typing import TypedDict

from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api.endpoints import Endpoint
from common.api.limits import Limit
from game.engine.board import BoardJson
from game.engine.formats.directions import Direction
from game.engine.rules import RulesJson
from game.reviews.api.serializers import PastedBoardInput


class BoardReadingJson(TypedDict):
    """The position, if the text's lines are its columns or its rows."""

    lines: Direction
    board: BoardJson


class UnderstoodBoardJson(TypedDict):
    """`lines` names the reading that other routes take. If it is null, they must be told."""

    rules: RulesJson
    lines: Direction | None
    readings: list[BoardReadingJson]


class BoardsView(APIView):
    # It stores nothing, and tells the caller only what they sent.
    permission_classes = (AllowAny,)

    @Endpoint("read_board", returns=UnderstoodBoardJson, body=PastedBoardInput, limit=Limit.SOLVER)
    def post(self, request: Request) -> Response:
        """See how a pasted board is read.

        Nothing is stored. A board that reads both in columns and in rows has two readings.
        """
        pasted = PastedBoardInput.read(request.data)
        boards, choice, _ = pasted["understood"]
        answer: UnderstoodBoardJson = {
            "rules": pasted["rules"].to_json(),
            "lines": choice if isinstance(choice, Direction) else None,
            "readings": [
                {"lines": lines, "board": board.to_json()} for lines, board in boards.items()
            ],
        }
        return Response(answer)
