"""The queue's routes."""

from typing import cast

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.sessions import player_of
from accounts.tokens import may_play
from common import server_time
from common.api.endpoints import Endpoint
from common.api.limits import Limit
from game.play.api.serializers import RulesInput
from game.races.quick import queue


class QueueInput(RulesInput):
    """Easy, medium or hard. Medium by default."""


class QueueView(APIView):
    @Endpoint("get_quick_race", returns=queue.QueueJson)
    def get(self, request: Request) -> Response:
        """Where the caller stands in the queue. Ask every second or two to stay in it."""
        return _queue_response(request)

    @Endpoint("join_quick_race", returns=queue.QueueJson, body=QueueInput, limit=Limit.GAMES)
    def post(self, request: Request) -> Response:
        """Joins the queue for a quick race. Harmless to repeat."""
        rules = QueueInput.read(request.data)["rules"]
        queue.join_queue(cast(User, request.user), server_time.now(), rules)
        return _queue_response(request)


class LeaveQueueView(APIView):
    @Endpoint("leave_quick_race", returns=queue.QueueJson)
    def post(self, request: Request) -> Response:
        """Leaves the queue. The answer is `matched` if that came too late."""
        queue.leave_queue(cast(User, request.user))
        return _queue_response(request)


def _queue_response(request: Request) -> Response:
    # Asking keeps a player in the queue, and a read-only token must change nothing.
    player = player_of(request) if may_play(request.auth) else None
    if player is None:
        return Response(queue.IDLE)
    return Response(queue.current_queue([player.pk], server_time.now())[player.pk])
