from typing import TypedDict, cast

from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from common.api.endpoints import Endpoint
from common.api.inputs import Input
from common.api.pagination import PageQuery, paginate
from game.social.inbox.presentation import (
    NEWEST_FIRST,
    NoticeJson,
    notices_json,
    notices_of,
    unread_count,
)
from game.social.inbox.telling import mark_read


class ReadInput(Input):
    example = {"through": 1}

    through = serializers.IntegerField(
        min_value=1, max_value=2**63 - 1, help_text="The `id` of the newest notice that was seen."
    )


class UnreadJson(TypedDict):
    unread: int


class InboxJson(UnreadJson):
    results: list[NoticeJson]
    next: str | None


class InboxView(APIView):
    permission_classes = (IsAuthenticated,)

    @Endpoint("get_inbox", returns=InboxJson, query=PageQuery)
    def get(self, request: Request) -> Response:
        """What the caller has been told in the last 90 days, the newest first."""
        player_id = cast(User, request.user).pk
        page = paginate(request, notices_of(player_id), NEWEST_FIRST, lambda notice: notice)
        results = notices_json(page["results"])
        return Response({**page, "results": results, "unread": unread_count(player_id)})


class ReadView(APIView):
    @Endpoint("read_inbox", returns=UnreadJson, body=ReadInput)
    def post(self, request: Request) -> Response:
        """Marks a notice as read, and all that came before it."""
        player = cast(User, request.user)
        mark_read(player, **ReadInput.read(request.data))
        return Response({"unread": unread_count(player.pk)})
