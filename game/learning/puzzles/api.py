from typing import cast

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.sessions import player_of
from common import server_time
from common.api.endpoints import Endpoint
from common.api.inputs import Input
from common.api.limits import Limit
from game.learning.puzzles import attempts, choosing, mistakes
from game.learning.puzzles.presentation import (
    PuzzleAttemptJson,
    PuzzleJson,
    PuzzlerJson,
    attempt_json,
    puzzle_json,
    puzzler_json,
)
from game.races.dailies.schedule import utc_day

MOST_MOVES = 200


def _moves(help_text: str, fewest: int = 0) -> serializers.ListField:
    move = serializers.CharField(max_length=16)
    return serializers.ListField(
        child=move, min_length=fewest, max_length=MOST_MOVES, help_text=help_text
    )


class PuzzleLineInput(Input):
    moves = _moves("Every move from the puzzle's board, foundation ones too: `t3-c1`, `t3-f`.")

    example = {"moves": []}


class MistakeTryInput(Input):
    moves = _moves("One move, after any moves to a foundation.", fewest=1)

    example = {"moves": ["t1-t8"]}


class NextPuzzleView(APIView):
    @Endpoint("get_next_puzzle", returns=PuzzleJson)
    def get(self, request: Request) -> Response:
        """A puzzle that you have begun, or else a new one that suits your rating."""
        viewer = player_of(request)
        return Response(puzzle_json(choosing.next_puzzle(viewer), viewer))


class DailyPuzzleView(APIView):
    @Endpoint("get_daily_puzzle", returns=PuzzleJson)
    def get(self, request: Request) -> Response:
        """Today's puzzle, which is the same for everyone until midnight UTC."""
        puzzle = choosing.daily_puzzle(utc_day(server_time.now()))
        return Response(puzzle_json(puzzle, player_of(request)))


class PuzzleView(APIView):
    @Endpoint("get_puzzle", returns=PuzzleJson)
    def get(self, request: Request, puzzle_id: str) -> Response:
        """A puzzle, without its solution."""
        return Response(puzzle_json(choosing.find_puzzle(puzzle_id), player_of(request)))


class PuzzleMovesView(APIView):
    @Endpoint("note_puzzle_moves", returns=PuzzlerJson, body=PuzzleLineInput, refuses=(422,))
    def post(self, request: Request, puzzle_id: str) -> Response:
        """Keep the moves that you have made so far in a first attempt.

        They stand: a line that departs from them later ends the first attempt as missed.
        """
        puzzle, player = choosing.find_puzzle(puzzle_id), cast(User, request.user)
        moves = PuzzleLineInput.read(request.data)["moves"]
        attempts.note_moves(puzzle, player, moves, server_time.now())
        return Response(puzzler_json(puzzle, player))


class PuzzleAttemptsView(APIView):
    @Endpoint(
        "attempt_puzzle",
        returns=PuzzleAttemptJson,
        body=PuzzleLineInput,
        refuses=(422,),
        limit=Limit.SOLVER,
    )
    def post(self, request: Request, puzzle_id: str) -> Response:
        """Have a line judged, and see the solution.

        Only your first attempt is rated. Send no moves to give up. An illegal line costs nothing.
        """
        puzzle, player = choosing.find_puzzle(puzzle_id), cast(User, request.user)
        moves = PuzzleLineInput.read(request.data)["moves"]
        failure = attempts.submit(puzzle, player, moves, server_time.now())
        return Response(attempt_json(puzzle, player, failure))


class MistakesView(APIView):
    @Endpoint("list_mistakes", returns=mistakes.MistakesJson, refuses=(409,))
    def get(self, request: Request, game_id: str) -> Response:
        """The positions in which your reviewed game turned, to try again."""
        found = mistakes.mistakes_in(game_id, player_of(request), server_time.now())
        return Response(found.to_json())


class MistakeTriesView(APIView):
    @Endpoint(
        "try_mistake_again",
        returns=mistakes.TryJson,
        body=MistakeTryInput,
        refuses=(409, 422),
        limit=Limit.SOLVER,
    )
    def post(self, request: Request, game_id: str, seq: int) -> Response:
        """Have the solver judge another move in place of a mistake. Nothing is stored."""
        moves, player = MistakeTryInput.read(request.data)["moves"], cast(User, request.user)
        return Response(mistakes.judge_try(game_id, seq, moves, player, server_time.now()))
