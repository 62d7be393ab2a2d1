from typing import cast

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.finding import find_player
from accounts.models import User
from accounts.sessions import player_of
from common import server_time
from common.api.endpoints import Endpoint
from common.api.limits import Limit
from common.api.pagination import Page, paginate
from game.play.api.serializers import idempotency_key
from game.tournaments import challenges
from game.tournaments.api.inputs import ChallengeListQuery, NewChallengeInput
from game.tournaments.api.presentation import ListedTournamentJson, TournamentJson, listed_json
from game.tournaments.api.views import act, made_response
from game.tournaments.audience import tournament_for
from game.tournaments.challenges import HeadToHeadJson
from game.tournaments.listing import LATEST_FIRST

_MADE = {201: TournamentJson, 200: TournamentJson}


class ChallengesView(APIView):
    @Endpoint("list_challenges", returns=Page[ListedTournamentJson], query=ChallengeListQuery)
    def get(self, request: Request) -> Response:
        """The caller's challenges, made and received, the latest to end first."""
        viewer, now = player_of(request), server_time.now()
        finished = ChallengeListQuery.read(request.query_params)["finished"]
        own = challenges.challenges_of(viewer)
        own = own.filter(ends_at__lte=now) if finished else own.filter(ends_at__gt=now)
        page = paginate(request, own, LATEST_FIRST, lambda challenge: challenge)
        return Response({**page, "results": listed_json(page["results"], viewer, now)})

    @Endpoint(
        "create_challenge",
        returns=_MADE,
        body=NewChallengeInput,
        refuses=(404, 409),
        limit=Limit.CHALLENGES,
        idempotent=True,
    )
    def post(self, request: Request) -> Response:
        """Challenges a player, or whoever first takes up the link.

        A challenge is a tournament for two, and is accepted and played through those routes.
        """
        wanted, key = NewChallengeInput.read(request.data), idempotency_key(request)
        rival = find_player(name) if (name := wanted.pop("username")) else None
        challenger, now = cast(User, request.user), server_time.now()
        made = challenges.create_challenge(challenger, rival, now, key, **wanted)
        return made_response(request, *made)


class DeclineView(APIView):
    @Endpoint("decline_challenge", returns=TournamentJson, refuses=(409,))
    def post(self, request: Request, tournament_id: str) -> Response:
        """Declines a challenge that named the caller."""
        return act(challenges.decline, request, tournament_id)


class WithdrawView(APIView):
    @Endpoint("withdraw_challenge", returns=TournamentJson, refuses=(409,))
    def post(self, request: Request, tournament_id: str) -> Response:
        """Takes back a challenge that has not been accepted."""
        return act(challenges.take_back, request, tournament_id)


class RematchView(APIView):
    @Endpoint("ask_for_rematch", returns=_MADE, refuses=(409,), limit=Limit.CHALLENGES)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Challenges the same rival again, or accepts the rematch that they have asked for."""
        player, now = cast(User, request.user), server_time.now()
        challenge = tournament_for(player, tournament_id, now)
        return made_response(request, *challenges.rematch(challenge, player, now))


class HeadToHeadView(APIView):
    @Endpoint("get_head_to_head", returns=HeadToHeadJson)
    def get(self, request: Request, name: str) -> Response:
        """The caller's record in challenges against a player."""
        viewer, now = player_of(request), server_time.now()
        return Response(challenges.head_to_head(viewer, find_player(name), now))
