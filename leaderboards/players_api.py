from functools import partial
from typing import cast

from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.sessions import player_of
from accounts.tokens import ManagesAccount
from config.api.endpoints import Endpoint
from config.api.limits import Limit
from config.api.pagination import Page, PageQuery, paginate
from game.play.api.serializers import RulesInput
from leaderboards.export import ExportJson, export_json
from leaderboards.history import HISTORY_ORDER, HistoryRow, games_shown, history_row
from leaderboards.profiles import (
    ProfileJson,
    ProgressJson,
    find_player,
    profile_json,
    progress_json,
)


class ProfileView(APIView):
    @Endpoint("get_player", returns=ProfileJson)
    def get(self, request: Request, name: str) -> Response:
        """A player's bests, win rates, stars, streak and ratings."""
        return Response(profile_json(find_player(name), timezone.now()))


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
        present = partial(history_row, viewer=viewer, now=timezone.now())
        return Response(paginate(request, games, HISTORY_ORDER, present))


class ExportView(APIView):
    permission_classes = (ManagesAccount,)

    @Endpoint("export_account", returns=ExportJson, limit=Limit.EXPORTS)
    def get(self, request: Request) -> Response:
        """All that the server holds about you, with every move of every game."""
        player = cast(User, request.user)
        response = Response(export_json(player, timezone.now()))
        filename = f"freecell-arena-{player.username}.json"
        response["Content-Disposition"] = content_disposition_header(True, filename) or ""
        add_never_cache_headers(response)
        return response
