from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.sessions import player_of
from common import server_time
from common.api.endpoints import Endpoint
from common.api.limits import Limit
from game.play.api.presentation import GameJson
from game.play.api.serializers import RulesInput
from game.play.api.views import game_request_of, started_response
from game.play.log.playing import current_ledger
from game.play.models import PUBLIC_ID_LENGTH
from game.races.ghosts.challenges import start_challenge
from game.races.ghosts.presentation import GhostsJson, ghosts_json
from game.races.ghosts.starting import retry_ghost_race, start_ghost_race


class GhostRaceInput(RulesInput):
    """A run to beat, a game to try again, or else the rules of a deal for the server to choose."""

    game = serializers.SlugField(
        required=False, max_length=PUBLIC_ID_LENGTH, help_text="A won game."
    )
    retry = serializers.SlugField(
        required=False,
        max_length=PUBLIC_ID_LENGTH,
        help_text="A game of yours, whose deal and ghosts to take.",
    )


class GhostRacesView(APIView):
    @Endpoint(
        "create_ghost_race",
        returns={201: GameJson, 200: GameJson},
        body=GhostRaceInput,
        refuses=(404,),
        limit=Limit.GAMES,
        idempotent=True,
    )
    def post(self, request: Request) -> Response:
        """Starts an unrated game beside recorded runs, or beside the pacer if there are none.

        Racing a run of today's daily is the caller's one attempt at that daily. The answer is
        200, with the same game, while one beside that run is open.
        """
        wanted, asked = GhostRaceInput.read(request.data), game_request_of(request)
        if "retry" in wanted:
            return started_response(request, asked, retry_ghost_race(asked, wanted["retry"]))
        if "game" in wanted:
            return started_response(request, asked, start_challenge(asked, wanted["game"]))
        return started_response(request, asked, start_ghost_race(asked, wanted["rules"]))


class GhostsView(APIView):
    @Endpoint("get_ghosts", returns=GhostsJson)
    def get(self, request: Request, game_id: str) -> Response:
        """The ghosts that go along beside a game, fastest first."""
        now = server_time.now()
        return Response(ghosts_json(current_ledger(game_id, now), player_of(request), now))
