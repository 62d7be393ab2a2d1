from collections.abc import Callable
from typing import Any, TypedDict, cast

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.finding import find_player
from accounts.models import User
from accounts.sessions import player_of
from common import server_time
from common.api.endpoints import Endpoint
from common.api.limits import Limit
from common.api.pagination import Page, PageQuery, paginate
from game.play.api.serializers import idempotency_key
from game.races.rooms.inputs import MemberInput
from game.social.clubs import inputs, joining, running
from game.social.clubs.presentation import (
    LARGEST_FIRST,
    ClubJson,
    ClubMemberJson,
    ListedClubJson,
    club_json,
    listed_club_json,
    listed_clubs,
    member_json,
)
from game.social.clubs.roles import club_for, members_of


class PartingJson(TypedDict):
    """The caller is not in this club now, and may no longer be able to see it."""

    slug: str


class ClubsView(APIView):
    @Endpoint("list_clubs", returns=Page[ListedClubJson], query=inputs.ClubsQuery, refuses=(404,))
    def get(self, request: Request) -> Response:
        """Open clubs, and the caller's private ones. The largest come first."""
        query = inputs.ClubsQuery.read(request.query_params)
        member = find_player(query["member"]) if query["member"] else None
        clubs = listed_clubs(player_of(request), query["search"], member)
        return Response(
            paginate(request, clubs, LARGEST_FIRST, lambda club: listed_club_json(club, club.size))
        )

    @Endpoint(
        "create_club",
        returns={201: ClubJson, 200: ClubJson},
        body=inputs.NewClubInput,
        refuses=(409,),
        limit=Limit.CLUBS,
        idempotent=True,
    )
    def post(self, request: Request) -> Response:
        """Founds a club, with the caller as its owner."""
        owner, now = cast(User, request.user), server_time.now()
        wanted = inputs.NewClubInput.read(request.data)
        club, created = running.found_club(owner, now, idempotency_key(request), **wanted)
        return Response(club_json(club, owner, now), 201 if created else 200)


class ClubView(APIView):
    @Endpoint("get_club", returns=ClubJson, query=inputs.InviteInput)
    def get(self, request: Request, slug: str) -> Response:
        """A club. A private one is for its members, and for those who hold an invitation."""
        viewer, now = player_of(request), server_time.now()
        invite = inputs.InviteInput.read(request.query_params)["invite"]
        return Response(club_json(joining.club_on_offer(viewer, slug, invite, now), viewer, now))


class MembersView(APIView):
    @Endpoint("list_club_members", returns=Page[ClubMemberJson], query=PageQuery)
    def get(self, request: Request, slug: str) -> Response:
        """A club's members, those of longest standing first."""
        members = members_of(club_for(player_of(request), slug)).select_related("player")
        return Response(paginate(request, members, ("joined_at", "pk"), member_json))


class JoinView(APIView):
    @Endpoint("join_club", returns=ClubJson, body=inputs.InviteInput, refuses=(409,))
    def post(self, request: Request, slug: str) -> Response:
        """Joins a club. Harmless to repeat."""
        return _do(joining.join_club, request, slug, **inputs.InviteInput.read(request.data))


class LeaveView(APIView):
    @Endpoint("leave_club", returns=PartingJson, refuses=(409,))
    def post(self, request: Request, slug: str) -> Response:
        """Leaves a club. Its owner must hand it over first, unless they are alone in it."""
        joining.leave_club(slug, cast(User, request.user), server_time.now())
        return Response({"slug": slug})


class InviteView(APIView):
    @Endpoint(
        "invite_to_club",
        returns=ClubJson,
        body=MemberInput,
        refuses=(409,),
        limit=Limit.INVITATIONS,
    )
    def post(self, request: Request, slug: str) -> Response:
        """Invites a player by name. For the owner and admins."""
        return _do(joining.invite_player, request, slug, **MemberInput.read(request.data))


class DeclineView(APIView):
    @Endpoint("decline_club_invitation", returns=PartingJson)
    def post(self, request: Request, slug: str) -> Response:
        """Turns down an invitation. Its sender is not told."""
        joining.decline_invitation(slug, cast(User, request.user))
        return Response({"slug": slug})


class LinkView(APIView):
    @Endpoint("replace_club_link", returns=ClubJson)
    def post(self, request: Request, slug: str) -> Response:
        """Makes a new `invite`, and ends the old one. For the owner and admins."""
        return _do(running.replace_invite, request, slug)


class RemoveView(APIView):
    @Endpoint("remove_club_member", returns=ClubJson, body=inputs.RemovalInput)
    def post(self, request: Request, slug: str) -> Response:
        """Removes a member, or takes back an invitation. For the owner and admins."""
        return _do(running.remove_member, request, slug, **inputs.RemovalInput.read(request.data))


class RoleView(APIView):
    @Endpoint("set_club_role", returns=ClubJson, body=inputs.RoleInput, refuses=(409,))
    def post(self, request: Request, slug: str) -> Response:
        """Appoints or dismisses an admin, or hands the club over. For the owner."""
        return _do(running.set_role, request, slug, **inputs.RoleInput.read(request.data))


class SettingsView(APIView):
    @Endpoint("configure_club", returns=ClubJson, body=inputs.ClubSettingsInput, refuses=(409,))
    def post(self, request: Request, slug: str) -> Response:
        """Changes a club's name, or whether it is private. For the owner."""
        wanted = inputs.ClubSettingsInput.read(request.data)
        return _do(running.configure_club, request, slug, **wanted)


class CloseView(APIView):
    @Endpoint("close_club", returns=PartingJson)
    def post(self, request: Request, slug: str) -> Response:
        """Closes a club for good. For the owner."""
        running.close_club(slug, cast(User, request.user), server_time.now())
        return Response({"slug": slug})


def _do(service: Callable[..., None], request: Request, slug: str, **wanted: Any) -> Response:
    player, now = cast(User, request.user), server_time.now()
    service(slug, player, now, **wanted)
    return Response(club_json(club_for(player, slug), player, now))
