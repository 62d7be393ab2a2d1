from functools import partial
from typing import cast

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.sessions import player_of
from common.api.endpoints import Endpoint
from common.api.limits import Limit, spend
from common.api.validators import ValidatedView
from game.engine.deals import FIRST_DEAL
from game.learning.tour.bookmarks import move_bookmark
from game.learning.tour.models import LAST_TOUR_DEAL
from game.learning.tour.presentation import TourJson, tour_json
from game.learning.tour.surveys import LOOK_AHEAD, ask_for_survey
from game.play.api.serializers import RulesInput

_OUT_OF_RANGE = f"The tour has deals {FIRST_DEAL} to {LAST_TOUR_DEAL:,}."
_tour_deal = partial(
    serializers.IntegerField,
    min_value=FIRST_DEAL,
    max_value=LAST_TOUR_DEAL,
    error_messages={"min_value": _OUT_OF_RANGE, "max_value": _OUT_OF_RANGE},
)


class TourQuery(RulesInput):
    survey = _tour_deal(
        default=None,
        help_text=f"Has the solver look for impossible deals in about {LOOK_AHEAD} from here on.",
    )


class BookmarkInput(RulesInput):
    example = {"deal": 4001, "won_before": True}

    deal = _tour_deal()
    won_before = serializers.BooleanField(
        default=False, help_text="You won the earlier deals elsewhere: `first_unwon` passes them."
    )
    only_forward = serializers.BooleanField(
        default=False, help_text="Leaves a bookmark that is further on where it is."
    )


class SurveyedTourJson(TourJson):
    """A tour. While `surveying`, more of the deals asked about may be marked impossible."""

    surveying: bool


class TourView(ValidatedView):
    @Endpoint("get_tour", returns={200: SurveyedTourJson, 304: None}, query=TourQuery)
    def get(self, request: Request) -> Response:
        """Your tour of deals 1 to 32,000: its map, bookmark and records.

        Every practice game on one of those deals counts. A caller who is nobody gets an empty tour.
        """
        query = TourQuery.read(request.query_params)
        rules, charge = query["rules"], partial(spend, Limit.ANALYSES, request)
        surveying = bool(query["survey"]) and ask_for_survey(rules, query["survey"], charge)
        return Response({**tour_json(player_of(request), rules), "surveying": surveying})


class BookmarkView(APIView):
    @Endpoint("move_tour_bookmark", returns=TourJson, body=BookmarkInput)
    def post(self, request: Request) -> Response:
        """Move your bookmark. It rests on the first deal from there that you have yet to win."""
        wanted, player = BookmarkInput.read(request.data), cast(User, request.user)
        rules = wanted["rules"]
        move_bookmark(player, rules, wanted["deal"], wanted["won_before"], wanted["only_forward"])
        return Response(tour_json(player, rules))
