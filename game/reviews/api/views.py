from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.sessions import player_of
from common import server_time
from common.api.endpoints import Endpoint
from common.api.limits import Limit, spend
from common.refusals import NotFoundError
from game.play.api.presentation import GameJson
from game.play.api.serializers import RulesInput
from game.play.api.views import game_request_of, game_response
from game.play.deals.grades import hurry_grade
from game.play.deals.supply import stored_deal
from game.play.log.playing import current_ledger
from game.play.models import Deal
from game.reviews import exchange, light, reviewing, solving, work
from game.reviews.api.serializers import ImportInput, SolveInput
from game.reviews.models import Review, WorkStatus
from game.reviews.presentation import (
    DealJson,
    ReviewJson,
    SolutionJson,
    SolveJson,
    deal_json,
    deal_solution_json,
    review_json,
    solve_json,
)


class ReviewView(APIView):
    @Endpoint("get_review", returns=ReviewJson, refuses=(409,))
    def get(self, request: Request, game_id: str) -> Response:
        """A game's review, or its progress. 404 until someone has asked for it."""
        ledger = reviewing.reviewable_ledger(game_id, player_of(request), server_time.now())
        review = reviewing.standing_review(ledger)
        if review is None:
            raise NotFoundError("review")
        return Response(review_json(review, ledger))

    @Endpoint("request_review", returns={200: ReviewJson, 202: ReviewJson}, refuses=(409,))
    def post(self, request: Request, game_id: str) -> Response:
        """Ask for a finished game's review.

        It is made once and kept. 200 if it is done; after a 202, poll it.
        """
        now = server_time.now()
        ledger = reviewing.reviewable_ledger(game_id, player_of(request), now)
        review = reviewing.standing_review(ledger)
        if review is None or review.status == WorkStatus.FAILED:
            spend(Limit.ANALYSES, request)
            review = work.request(Review, ledger.game, now)
        status = 200 if review.status == WorkStatus.DONE else 202
        return Response(review_json(review, ledger), status)


class LightView(APIView):
    @Endpoint("look_at_light", returns=light.LightJson, refuses=(409, 422), limit=Limit.SOLVER)
    def post(self, request: Request, game_id: str) -> Response:
        """Whether your practice game can still be won.

        The first look logs a `hint`, unless the game has had one. Later looks are free.
        """
        return Response(light.look(game_id, player_of(request), server_time.now()))


class NotationView(APIView):
    @Endpoint("export_notation", returns=str)
    def get(self, request: Request, game_id: str) -> HttpResponse:
        """The moves of a game that stand, in standard notation."""
        now = server_time.now()
        text = exchange.export_standard(current_ledger(game_id, now), player_of(request), now)
        disposition = content_disposition_header(True, f"freecell-{game_id}.txt")
        return HttpResponse(
            text, "text/plain; charset=utf-8", headers={"Content-Disposition": disposition}
        )


class ImportsView(APIView):
    @Endpoint(
        "import_game",
        returns={202: GameJson},
        body=ImportInput,
        limit=Limit.SUBMISSIONS,
        idempotent=True,
    )
    def post(self, request: Request) -> Response:
        """Import a replay or a solution to watch, or with `mine` as a practice game of yours.

        Unlike a submission, one with an illegal move is refused at once, and is not stored.
        """
        given = ImportInput.read(request.data)
        started = exchange.import_record(game_request_of(request), given["record"], given["mine"])
        return game_response(request, started.game.pk, 202)


def requested_deal(request: HttpRequest | Request, number: int) -> Deal:
    """Looking up a deal that is new here is what sends it to the solver."""
    rules = RulesInput.read(request.GET)["rules"]
    deal = solving.open_deal(number, rules, player_of(request), server_time.now())
    if deal.pk is None:
        spend(Limit.ANALYSES, request)
        return stored_deal(deal)
    hurry_grade(deal)
    return deal


class DealView(APIView):
    @Endpoint("get_deal", returns=DealJson, query=RulesInput)
    def get(self, request: Request, number: int) -> Response:
        """A numbered deal: its board, verdict, par and grade."""
        return Response(deal_json(requested_deal(request, number), number))


class DealSolutionView(APIView):
    @Endpoint("get_solution", returns={200: SolutionJson, 202: SolutionJson}, query=RulesInput)
    def get(self, request: Request, number: int) -> Response:
        """The solution that set a deal's par. After a 202, ask again."""
        deal = requested_deal(request, number)
        return Response(deal_solution_json(deal), 200 if deal.analysed else 202)


class SolvesView(APIView):
    @Endpoint("request_solve", returns={202: SolveJson}, body=SolveInput, limit=Limit.ANALYSES)
    def post(self, request: Request) -> Response:
        """Queue a board for the solver. Poll the solve until its status is `done`."""
        asked = SolveInput.read(request.data)
        solve = solving.request_solve(
            asked["deal"], asked["budget"], player_of(request), server_time.now()
        )
        return Response(solve_json(solve), 202)


class SolveView(APIView):
    @Endpoint("get_solve", returns=SolveJson)
    def get(self, request: Request, solve_id: str) -> Response:
        """A posted board's verdict and solution. It is kept for a day."""
        solve = solving.open_solve(solve_id, player_of(request), server_time.now())
        return Response(solve_json(solve))
