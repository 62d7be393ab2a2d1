from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.sessions import player_of
from common import server_time
from common.api.endpoints import Endpoint
from game.races.core.audience import race_for
from game.races.core.presentation import RaceJson, race_json
from game.races.core.replays import RaceReplaysJson, race_replays_json
from game.races.core.watching import BoardsJson, Gallery, UnderWayJson, under_way_json


class RacesView(APIView):
    @Endpoint("list_races", returns=UnderWayJson)
    def get(self, request: Request) -> Response:
        """The quick races and rooms' races that are under way, latest first."""
        return Response(under_way_json(server_time.now()))


class RaceView(APIView):
    @Endpoint("get_race", returns=RaceJson)
    def get(self, request: Request, race_id: str) -> Response:
        """A race of any kind, with its standings."""
        now, player = server_time.now(), player_of(request)
        return Response(race_json(race_for(player, race_id, now), player, now))


class ReplaysView(APIView):
    @Endpoint("get_race_replays", returns=RaceReplaysJson, refuses=(409,))
    def get(self, request: Request, race_id: str) -> Response:
        """The replays of a finished race's leaders."""
        now, player = server_time.now(), player_of(request)
        return Response(race_replays_json(race_for(player, race_id, now), player, now))


class BoardsView(APIView):
    @Endpoint("get_race_boards", returns=BoardsJson)
    def get(self, request: Request, race_id: str) -> Response:
        """The leading racers' boards, within the guard."""
        now, player = server_time.now(), player_of(request)
        viewer = player.pk if player else None
        return Response(Gallery().read(race_for(player, race_id, now), [viewer], now)[viewer])
