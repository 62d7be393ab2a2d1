from typing import Any, TypedDict

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.finding import find_player
from accounts.sessions import player_of
from common import server_time
from common.api.endpoints import Endpoint
from common.api.pagination import Page, PageQuery, paginate
from common.api.shapes import Moment
from game.tournaments.podiums import podiums_of


class PodiumJson(TypedDict):
    tournament: str
    name: str
    ends_at: Moment
    place: int


class PodiumsView(APIView):
    @Endpoint("list_podiums", returns=Page[PodiumJson], query=PageQuery)
    def get(self, request: Request, name: str) -> Response:
        """A player's first, second and third places in tournaments, latest first."""
        podiums = podiums_of(find_player(name), player_of(request), server_time.now())
        return Response(paginate(request, podiums, ("-ends_at", "-id"), _podium_json))


def _podium_json(entry: Any) -> PodiumJson:
    return {
        "tournament": entry.tournament_id,
        "name": str(entry.tournament),
        "ends_at": entry.ends_at.isoformat(),
        "place": entry.place,
    }
