from functools import partial

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.finding import find_player
from accounts.sessions import player_of
from common import server_time
from common.api.endpoints import Endpoint
from common.api.pagination import Page, PageQuery, paginate
from game.play.api.serializers import RulesInput
from leaderboards.history import HISTORY_ORDER, HistoryRow, games_shown, history_row
from leaderboards.profiles import (
    ProfileJson,
    ProgressJson,
    profile_json,
    progress_json,
)


class ProfileView(APIView):
    @Endpoint("get_player", returns=ProfileJson)
    def get(self, request: Request, name: str) -> Response:
        """A player's bests, win rates, stars, streak and ratings."""
        return Response(profile_json(find_player(name), server_time.now()))


class ProgressView(APIView):
    @Endpoint("get_player_progress", returns=ProgressJson, query=RulesInput)
    def get(self, request: Request, name: str) -> Response:
        """A player's winning times and rating, over time."""
        rules = RulesInput.read(request.query_params)["rules"]
        return Response(progress_json(find_player(name), rules.key))


class HistoryView(APIView):
    @Endpoint("list_player_games", returns=Page[HistoryRow], query=PageQuery)
    def get(self, request: Request, name: str) -> Response:
        """A player's games, newest first. Only they see those still in play."""
        viewer = player_of(request)
        games = games_shown(find_player(name), viewer)
        present = partial(history_row, viewer=viewer, now=server_time.now())
        return Response(paginate(request, games, HISTORY_ORDER, present))
