from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from common.api.endpoints import Endpoint
from common.api.pagination import MAX_PAGE_SIZE, PAGE_SIZE, Page
from events.presentation import EventJson
from events.reading import FeedQuery, read_events


class EventsQuery(FeedQuery):
    limit = serializers.IntegerField(default=PAGE_SIZE, min_value=1, max_value=MAX_PAGE_SIZE)


class EventsJson(Page[EventJson]):
    """Ask next for what is after `last_id`. To skip the past, ask for what is after `latest_id`."""

    last_id: int
    latest_id: int


class EventsView(APIView):
    @Endpoint("list_events", returns=EventsJson, query=EventsQuery, refuses=(409, 410))
    def get(self, request: Request) -> Response:
        """Wins, records, and the dailies' leaders and closes, oldest first.

        Ids only rise, so asking for what is after your last one gives no gap and no repeat. Events
        are kept for 30 days. `/ws/events?after=` carries the same.
        """
        query = EventsQuery.read(request.query_params)
        reading = read_events(query["after"], query["limit"], query.get("type", ()))
        following = replace_query_param(request.build_absolute_uri(), "after", reading.last_id)
        page = {
            "results": reading.events,
            "next": following if reading.has_more else None,
            "last_id": reading.last_id,
            "latest_id": reading.latest_id,
        }
        return Response(page)
