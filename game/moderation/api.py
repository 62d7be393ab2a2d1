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
from game.moderation.club_names import report_club
from game.moderation.models import MAX_COMMENT_LENGTH, Complaint
from game.social.clubs.inputs import InviteInput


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


class ClubReportJson(TypedDict):
    club: str


class ClubReportView(APIView):
    @Endpoint(
        "report_club",
        returns={201: ClubReportJson, 200: ClubReportJson},
        body=InviteInput,
        limit=Limit.REPORTS,
    )
    def post(self, request: Request, slug: str) -> Response:
        """Report a club's name to the moderators."""
        wanted = InviteInput.read(request.data)
        created = report_club(slug, cast(User, request.user), server_time.now(), **wanted)
        return Response({"club": slug}, 201 if created else 200)
