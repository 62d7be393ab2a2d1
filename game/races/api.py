from typing import Any

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.sessions import player_of
from game.play import starting
from game.play.api.serializers import NewGameInput
from game.play.api.views import game_response, order_from
from game.play.models import Mode
from game.races.dailies import start_daily
from game.races.presentation import today_json


class DailyView(APIView):
    def get(self, request: Request) -> Response:
        return Response(today_json(player_of(request), timezone.now()))


class GamesView(APIView):
    """Starts a game in any mode. It lives here because one of them is the daily."""

    def post(self, request: Request) -> Response:
        wanted = NewGameInput.read(request.data)
        game, created = _start(order_from(request, wanted.get("time_limit_ms")), wanted)
        return game_response(request, game.pk, 201 if created else 200)


def _start(order: starting.Order, wanted: dict[str, Any]) -> starting.Started:
    if wanted["mode"] == Mode.DAILY:
        return start_daily(order, wanted["rules"])
    if wanted["mode"] == Mode.SOLO:
        return starting.start_solo(order, wanted["rules"])
    if "from_game" in wanted:
        return starting.carry_on(order, wanted["from_game"], wanted.get("from_seq"))
    if wanted["deal"]:
        return starting.start_practice(order, wanted["deal"])
    return starting.start_drawn_practice(order, wanted["rules"])
