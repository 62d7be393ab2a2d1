from typing import Any, cast

from django.http import HttpResponseBase
from django.utils.cache import patch_vary_headers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.sessions import player_of
from common import server_time
from common.api.endpoints import Endpoint
from common.api.limits import Limit, spend
from common.api.pagination import Page, paginate
from common.api.streams import streamed_lines, wants_lines
from common.api.validators import ValidatedView
from game.play.api.game_list import (
    NEWEST_FIRST,
    GameListQuery,
    ListedGame,
    games_listed,
    listed_json,
    replays_in_steps,
)
from game.play.api.presentation import GameJson, ReplayJson, game_json, replay_json
from game.play.api.serializers import (
    ActionsInput,
    GameQuery,
    HintInput,
    NewGameInput,
    SubmissionInput,
    idempotency_key,
)
from game.play.hints import HintJson, give_hint
from game.play.log.ledger import Ledger
from game.play.log.playing import append_actions, current_ledger
from game.play.models import Origin
from game.play.starting import (
    STARTERS,
    GameRequest,
    Started,
    carry_on,
    start_drawn,
    start_practice,
    submit,
)
from game.play.terms import PRACTICE


def game_request_of(request: Request) -> GameRequest:
    return GameRequest(cast(User, request.user), server_time.now(), idempotency_key(request))


def game_response(request: Request, game_id: str, status: int = 200) -> Response:
    now = server_time.now()
    return Response(game_json(current_ledger(game_id, now), player_of(request), now), status)


class GamesView(APIView):
    @Endpoint(
        "list_games",
        returns=Page[ListedGame],
        lines=ReplayJson,
        query=GameListQuery,
        refuses=(404,),
    )
    def get(self, request: Request) -> HttpResponseBase:
        """List finished games, newest first.

        With `Accept: application/x-ndjson` the answer is all of them, as replays, one a line. That
        leaves out those that are guarded from you, and spends the `streams` limit.
        """
        viewer, now = player_of(request), server_time.now()
        games = games_listed(GameListQuery.read(request.query_params), viewer, now)
        response: HttpResponseBase
        if wants_lines(request):
            spend(Limit.STREAMS, request)
            response = streamed_lines(request, replays_in_steps(games, viewer, now))
        else:
            page = paginate(request, games, NEWEST_FIRST, lambda game: game)
            response = Response({**page, "results": listed_json(page["results"], viewer, now)})
        patch_vary_headers(response, ["Accept"])
        return response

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
        asked = game_request_of(request)._replace(
            time_limit_ms=wanted.get("time_limit_ms"),
            may_forfeit=wanted["forfeit"],
        )
        return started_response(request, asked, _start(asked, wanted))


def started_response(request: Request, asked: GameRequest, started: Started) -> Response:
    game, created = started
    if created and game.seq == 0:
        # There is no log to read back, which counts when a crowd starts at once.
        return Response(game_json(Ledger.of(game, ()), asked.player, server_time.now()), 201)
    return game_response(request, game.pk, 201 if created else 200)


class GameView(APIView):
    @Endpoint("get_game", returns=GameJson, query=GameQuery)
    def get(self, request: Request, game_id: str) -> Response:
        """Get a game.

        While its deal is guarded, only the owner gets `start`, `board` and `actions`.
        """
        now, query = server_time.now(), GameQuery.read(request.query_params)
        return Response(game_json(current_ledger(game_id, now), player_of(request), now, **query))


class ActionsView(APIView):
    @Endpoint(
        "play_actions", returns=GameJson, body=ActionsInput, query=GameQuery, refuses=(409, 422)
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Play.

        All or nothing. Resending logged actions is harmless, and a batch that overlaps the log
        appends the rest.
        """
        now, player = server_time.now(), player_of(request)
        batch, query = ActionsInput.read(request.data), GameQuery.read(request.query_params)
        ledger = append_actions(game_id, player, batch["seq"], batch["actions"], now)
        return Response(game_json(ledger, player, now, **query))


class HintView(APIView):
    @Endpoint("take_hint", returns=HintJson, body=HintInput, refuses=(409, 422), limit=Limit.SOLVER)
    def post(self, request: Request, game_id: str) -> Response:
        """Take a hint.

        A retry gets the same hint. When no move is found, nothing is logged or charged.
        """
        seq = HintInput.read(request.data)["seq"]
        return Response(give_hint(game_id, player_of(request), seq, server_time.now()))


class ReplayView(ValidatedView):
    @Endpoint("get_replay", returns={200: ReplayJson, 304: None})
    def get(self, request: Request, game_id: str) -> Response:
        """Get a replay.

        It is refused while the deal is guarded. `at_ms` counts from the reveal.
        """
        now = server_time.now()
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
        started = submit(
            game_request_of(request), submission["deal"], submission["entries"], Origin.SUBMITTED
        )
        return game_response(request, started.game.pk, 202)


def _start(asked: GameRequest, wanted: dict[str, Any]) -> Started:
    if "from_game" in wanted:
        return carry_on(asked, wanted["from_game"], wanted.get("from_seq"))
    if wanted["deal"]:
        return start_practice(asked, wanted["deal"])
    if wanted.get("grade"):
        return start_drawn(PRACTICE, asked, wanted["rules"], wanted["grade"])
    return STARTERS[wanted["mode"]](asked, wanted["rules"])
