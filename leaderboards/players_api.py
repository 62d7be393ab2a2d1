from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.finding import find_player
from accounts.sessions import player_of
from common import server_time
from common.api.endpoints import Endpoint
from common.api.pagination import Page, paginate
from game.play.api.serializers import RulesInput
from leaderboards.bests import all_time_tallies
from leaderboards.history import HISTORY_ORDERS, HistoryQuery, HistoryRow, games_shown, history_rows
from leaderboards.honours import HonoursJson, HonoursQuery, honours_json
from leaderboards.profiles import ProfileJson, profile_json
from leaderboards.progress import ProgressJson, progress_json


class ProfileView(APIView):
    @Endpoint("get_player", returns=ProfileJson)
    def get(self, request: Request, name: str) -> Response:
        """A player's bests, win rates, stars, streak and ratings."""
        return Response(profile_json(find_player(name), server_time.now()))


class ProgressView(APIView):
    @Endpoint("get_player_progress", returns=ProgressJson, query=RulesInput)
    def get(self, request: Request, name: str) -> Response:
        """A player's times, bests, ratings and moves over par over time, and wins by grade."""
        rules = RulesInput.read(request.query_params)["rules"]
        return Response(progress_json(find_player(name), rules.key, server_time.now()))


class HonoursView(APIView):
    @Endpoint("get_player_honours", returns=HonoursJson, query=HonoursQuery)
    def get(self, request: Request, name: str) -> Response:
        """A player's ranks, and a year of their trophies from days, weeks and months."""
        player, until = find_player(name), HonoursQuery.read(request.query_params)["until"]
        return Response(honours_json(player, all_time_tallies(player), until, server_time.now()))


class HistoryView(APIView):
    @Endpoint("list_player_games", returns=Page[HistoryRow], query=HistoryQuery)
    def get(self, request: Request, name: str) -> Response:
        """A player's games, by default the newest first. Only they see those still in play."""
        viewer, query = player_of(request), HistoryQuery.read(request.query_params)
        games = games_shown(find_player(name), viewer, query)
        page = paginate(request, games, HISTORY_ORDERS[query["order"]], lambda game: game)
        rows = history_rows(page["results"], viewer, server_time.now())
        return Response({**page, "results": rows})
