from typing import cast

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.sessions import player_of
from config.api.endpoints import Endpoint
from config.api.limits import Limit
from game.play.api.serializers import ActionsInput, HintInput, SubmissionInput, idempotency_key
from game.play.hints import HintJson, give_hint
from game.play.playing import append_actions, current_ledger
from game.play.presentation import GameJson, ReplayJson, game_json, replay_json
from game.play.starting import Order, submit


def order_from(request: Request, time_limit_ms: int | None = None) -> Order:
    return Order(cast(User, request.user), timezone.now(), idempotency_key(request), time_limit_ms)


def game_response(request: Request, game_id: str, status: int = 200) -> Response:
    now = timezone.now()
    return Response(game_json(current_ledger(game_id, now), player_of(request), now), status)


class GameView(APIView):
    @Endpoint("get_game", returns=GameJson)
    def get(self, request: Request, game_id: str) -> Response:
        """Get a game.

        While its deal is guarded, only the owner gets `start`, `board` and `actions`.
        """
        return game_response(request, game_id)


class ActionsView(APIView):
    @Endpoint("play_actions", returns=GameJson, body=ActionsInput, refuses=(409, 422))
    def post(self, request: Request, game_id: str) -> Response:
        """Play.

        All or nothing. Resending logged actions is harmless, and a batch that overlaps the log
        appends the rest.
        """
        now, player = timezone.now(), player_of(request)
        batch = ActionsInput.read(request.data)
        ledger = append_actions(game_id, player, batch["seq"], batch["actions"], now)
        return Response(game_json(ledger, player, now))


class HintView(APIView):
    @Endpoint("take_hint", returns=HintJson, body=HintInput, refuses=(409, 422), limit=Limit.SOLVER)
    def post(self, request: Request, game_id: str) -> Response:
        """Take a hint.

        A retry gets the same hint. When no move is found, nothing is logged or charged.
        """
        seq = HintInput.read(request.data)["seq"]
        return Response(give_hint(game_id, player_of(request), seq, timezone.now()))


class ReplayView(APIView):
    @Endpoint("get_replay", returns=ReplayJson)
    def get(self, request: Request, game_id: str) -> Response:
        """Get a replay.

        It is refused while the deal is guarded. `at_ms` counts from the reveal.
        """
        now = timezone.now()
        return Response(replay_json(current_ledger(game_id, now), player_of(request), now))


class SubmissionsView(APIView):
    @Endpoint(
        "submit_game",
        returns={202: GameJson},
        body=SubmissionInput,
        limit=Limit.SUBMISSIONS,
        idempotent=True,
    )
    def post(self, request: Request) -> Response:
        """Submit a game that was played elsewhere.

        It becomes a practice game, which a worker judges. Poll it until it leaves `verifying`.
        """
        submission = SubmissionInput.read(request.data)
        started = submit(order_from(request), submission["deal"], submission["entries"])
        return game_response(request, started.game.pk, 202)
