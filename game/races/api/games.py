from typing import Any

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.sessions import player_of
from config.api.endpoints import Endpoint
from config.api.limits import Limit
from game.play import starting
from game.play.api.serializers import NewGameInput
from game.play.api.views import game_response, order_from
from game.play.ledger import Ledger
from game.play.models import Mode
from game.play.playing import current_ledger
from game.play.presentation import GameJson, game_json
from game.races.api.inputs import GhostRaceInput
from game.races.dailies import start_daily
from game.races.ghosts import GhostsJson, ghosts_json, start_challenge, start_ghost_race


class GamesView(APIView):
    """It lives here because one of the modes is the daily."""

    @Endpoint(
        "create_game",
        returns={201: GameJson, 200: GameJson},
        body=NewGameInput,
        refuses=(404, 409),
        limit=Limit.GAMES,
        idempotent=True,
    )
    def post(self, request: Request) -> Response:
        """Starts a daily, solo or practice game.

        The answer is 200, with the same game, for a daily already begun.
        """
        wanted = NewGameInput.read(request.data)
        order = order_from(request, wanted.get("time_limit_ms"))
        return _answer(request, order, _start(order, wanted))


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

        Racing a run of today's daily is the caller's one attempt at that daily.
        """
        wanted, order = GhostRaceInput.read(request.data), order_from(request)
        if "game" in wanted:
            return _answer(request, order, start_challenge(order, wanted["game"]))
        return _answer(request, order, start_ghost_race(order, wanted["rules"]))


class GhostsView(APIView):
    @Endpoint("get_ghosts", returns=GhostsJson)
    def get(self, request: Request, game_id: str) -> Response:
        """The ghosts that go along beside a game, fastest first."""
        now = timezone.now()
        return Response(ghosts_json(current_ledger(game_id, now), player_of(request), now))


def _answer(request: Request, order: starting.Order, started: starting.Started) -> Response:
    game, created = started
    if created and game.seq == 0:
        # There is no log to read back, which counts when a crowd starts at once.
        return Response(game_json(Ledger.of(game, ()), order.player, timezone.now()), 201)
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
