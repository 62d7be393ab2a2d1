from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.sessions import player_of
from common import server_time
from common.api.endpoints import Endpoint
from common.refusals import NotFoundError, RefusalError
from game.play.log.playing import own_ledger
from game.play.models import Game, Status
from game.play.refusals import NotYourGameError
from leaderboards.meaning import GameResultJson, result_json
from leaderboards.pace import PaceJson, pace_json


class ResultView(APIView):
    @Endpoint("get_game_result", returns=GameResultJson, refuses=[409])
    def get(self, request: Request, game_id: str) -> Response:
        """What a game of yours came to: new bests, your average of 5, and your rank."""
        game = Game.objects.select_related("deal", "player").filter(pk=game_id).first()
        if game is None:
            raise NotFoundError("game")
        if not game.belongs_to(player_of(request)):
            raise NotYourGameError
        if game.status in (Status.PLAYING, Status.VERIFYING):
            message = "This game is still open, or being checked."
            raise RefusalError("no_result_yet", message, status=409)
        return Response(result_json(game, server_time.now()))


class PaceView(APIView):
    @Endpoint("get_game_pace", returns=PaceJson)
    def get(self, request: Request, game_id: str) -> Response:
        """The splits of a game of yours, and of your fastest win before it."""
        return Response(pace_json(own_ledger(game_id, player_of(request), server_time.now())))
