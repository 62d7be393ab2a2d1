from collections.abc import Callable
from typing import Any, TypedDict, cast

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.finding import find_player
from accounts.models import User
from accounts.sessions import player_of
from accounts.spelling import LONGEST_TYPED
from common import server_time
from common.api.endpoints import Endpoint
from common.api.inputs import Input
from common.api.limits import Limit
from common.api.pagination import Page, PageQuery, paginate
from game.races.rooms.inputs import MemberInput
from game.social.friends import ties
from game.social.friends.presentation import (
    AcquaintanceJson,
    FriendJson,
    PersonJson,
    acquaintances_json,
    friends_json,
    person_json,
)
from game.social.friends.privacy import PrivacyJson, change_privacy, privacy_json
from game.social.friends.rooms import invite_to_room
from game.social.friends.searching import players_starting_with
from game.social.models import Stance, Tie


class SearchQuery(Input):
    search = serializers.CharField(
        max_length=LONGEST_TYPED, help_text="How the name starts, in any case."
    )


class PrivacyInput(Input):
    """What is left out stays as it is."""

    hide_presence = serializers.BooleanField(
        required=False, help_text="Keep followers and clubs from seeing that you are playing."
    )
    refuse_strangers = serializers.BooleanField(
        required=False, help_text="Take challenges and invitations only from those you follow."
    )


class FoundPlayersJson(TypedDict):
    results: list[AcquaintanceJson]


class SearchView(APIView):
    @Endpoint("search_players", returns=FoundPlayersJson, query=SearchQuery)
    def get(self, request: Request) -> Response:
        """The first 20 players whose names start so."""
        found = players_starting_with(SearchQuery.read(request.query_params)["search"])
        return Response({"results": acquaintances_json(found, player_of(request))})


class FollowView(APIView):
    @Endpoint("follow_player", returns=AcquaintanceJson, refuses=(409,), limit=Limit.FOLLOWS)
    def post(self, request: Request, name: str) -> Response:
        """Follows a player, who is told the first time."""
        return _do(ties.follow, request, name, server_time.now())


class UnfollowView(APIView):
    @Endpoint("unfollow_player", returns=AcquaintanceJson)
    def post(self, request: Request, name: str) -> Response:
        """Stops following a player."""
        return _do(ties.untie, request, name, Stance.FOLLOWING)


class BlockView(APIView):
    @Endpoint("block_player", returns=AcquaintanceJson, refuses=(409,), limit=Limit.FOLLOWS)
    def post(self, request: Request, name: str) -> Response:
        """Keeps a player from following, challenging or inviting the caller."""
        return _do(ties.block, request, name, server_time.now())


class UnblockView(APIView):
    @Endpoint("unblock_player", returns=AcquaintanceJson)
    def post(self, request: Request, name: str) -> Response:
        """Lifts a block."""
        return _do(ties.untie, request, name, Stance.BLOCKING)


class RoomInvitationView(APIView):
    @Endpoint(
        "invite_to_room",
        returns=PersonJson,
        body=MemberInput,
        refuses=(409,),
        limit=Limit.INVITATIONS,
    )
    def post(self, request: Request, code: str) -> Response:
        """Puts a room's link in a player's inbox. For its members."""
        member, wanted = cast(User, request.user), MemberInput.read(request.data)
        return Response(person_json(invite_to_room(code, member, server_time.now(), **wanted)))


class OwnView(APIView):
    permission_classes = (IsAuthenticated,)


class FollowingView(OwnView):
    @Endpoint("list_following", returns=Page[FriendJson], query=PageQuery)
    def get(self, request: Request) -> Response:
        """Those whom the caller follows, with what they are playing and their dailies."""
        viewer = cast(User, request.user)
        page = _page(request, ties.ties_of(viewer, Stance.FOLLOWING), "other")
        friends = friends_json(page["results"], viewer, server_time.now())
        return Response({**page, "results": friends})


class FollowersView(OwnView):
    @Endpoint("list_followers", returns=Page[AcquaintanceJson], query=PageQuery)
    def get(self, request: Request) -> Response:
        """Those who follow the caller."""
        viewer = cast(User, request.user)
        page = _page(request, ties.followers_of(viewer), "player")
        return Response({**page, "results": acquaintances_json(page["results"], viewer)})


class BlockedView(OwnView):
    @Endpoint("list_blocked", returns=Page[AcquaintanceJson], query=PageQuery)
    def get(self, request: Request) -> Response:
        """Those whom the caller has blocked."""
        viewer = cast(User, request.user)
        page = _page(request, ties.ties_of(viewer, Stance.BLOCKING), "other")
        return Response({**page, "results": acquaintances_json(page["results"], viewer)})


class PrivacyView(OwnView):
    @Endpoint("get_privacy", returns=PrivacyJson)
    def get(self, request: Request) -> Response:
        """What the caller keeps from other players."""
        return Response(privacy_json(cast(User, request.user)))

    @Endpoint("set_privacy", returns=PrivacyJson, body=PrivacyInput)
    def post(self, request: Request) -> Response:
        """Changes what the caller keeps from other players."""
        player = cast(User, request.user)
        change_privacy(player, **PrivacyInput.read(request.data))
        return Response(privacy_json(player))


def _do(service: Callable[..., None], request: Request, name: str, *more: Any) -> Response:
    player, other = cast(User, request.user), find_player(name)
    service(player, other, *more)
    return Response(acquaintances_json([other], player)[0])


def _page(request: Request, rows: QuerySet[Tie], end: str) -> Page[User]:
    """The newest first."""
    return paginate(request, rows.select_related(end), ("-pk",), lambda tie: getattr(tie, end))
