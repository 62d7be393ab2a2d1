from typing import cast

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.sessions import player_of
from game.play.api.serializers import ActionsInput, HintInput, SubmissionInput, idempotency_key
from game.play.hints import give_hint
from game.play.playing import append_actions, current_ledger
from game.play.presentation import game_json, replay_json
from game.play.starting import Order, submit


def order_from(request: Request, time_limit_ms: int | None = None) -> Order:
    return Order(cast(User, request.user), timezone.now(), idempotency_key(request), time_limit_ms)


def game_response(request: Request, game_id: str, status: int = 200) -> Response:
    now = timezone.now()
    return Response(game_json(current_ledger(game_id, now), player_of(request), now), status)


class GameView(APIView):
    def get(self, request: Request, game_id: str) -> Response:
        return game_response(request, game_id)


class ActionsView(APIView):
    def post(self, request: Request, game_id: str) -> Response:
        now, player = timezone.now(), player_of(request)
        batch = ActionsInput.read(request.data)
        ledger = append_actions(game_id, player, batch["seq"], batch["actions"], now)
        return Response(game_json(ledger, player, now))


class HintView(APIView):
    def post(self, request: Request, game_id: str) -> Response:
        seq = HintInput.read(request.data)["seq"]
        return Response(give_hint(game_id, player_of(request), seq, timezone.now()))


class ReplayView(APIView):
    def get(self, request: Request, game_id: str) -> Response:
        now = timezone.now()
        return Response(replay_json(current_ledger(game_id, now), player_of(request), now))


class SubmissionsView(APIView):
    def post(self, request: Request) -> Response:
        submission = SubmissionInput.read(request.data)
        started = submit(order_from(request), submission["deal"], submission["entries"])
        return game_response(request, started.game.pk, 202)
