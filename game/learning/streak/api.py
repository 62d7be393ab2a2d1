from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.sessions import player_of
from common.api.endpoints import Endpoint
from game.learning.streak.presentation import WinStreakJson, win_streak_json
from game.play.api.serializers import RulesInput


class WinStreakView(APIView):
    @Endpoint("get_win_streak", returns=WinStreakJson, query=RulesInput)
    def get(self, request: Request) -> Response:
        """Your win streak: the run so far, your best, and the next grade.

        Play it with `POST /games` and the mode `streak`.
        """
        rules = RulesInput.read(request.query_params)["rules"]
        return Response(win_streak_json(player_of(request), rules))
