from typing import TypedDict, cast

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from common import server_time
from common.api.endpoints import Endpoint
from common.api.inputs import Input
from common.api.limits import Limit
from game.moderation.cases import report_win
from game.moderation.models import MAX_COMMENT_LENGTH, Complaint


class ReportInput(Input):
    reason = serializers.ChoiceField(Complaint.choices)
    comment = serializers.CharField(default="", allow_blank=True, max_length=MAX_COMMENT_LENGTH)


class ReportJson(TypedDict):
    game: str
    reason: Complaint
    comment: str


class ReportView(APIView):
    @Endpoint(
        "report_game",
        returns={201: ReportJson, 200: ReportJson},
        body=ReportInput,
        refuses=(409,),
        limit=Limit.REPORTS,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Report another player's win to the moderators. Reporting it again rewords the report."""
        report = ReportInput.read(request.data)
        created = report_win(game_id, cast(User, request.user), now=server_time.now(), **report)
        return Response({"game": game_id, **report}, 201 if created else 200)
