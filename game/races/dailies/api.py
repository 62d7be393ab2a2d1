from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.sessions import player_of
from common import server_time
from common.api.addresses import site_address
from common.api.endpoints import Endpoint
from game.races.dailies.archive import CalendarJson, calendar_json
from game.races.dailies.presentation import TodayJson, today_json
from game.races.dailies.queries import DayQuery, MonthQuery
from game.races.dailies.results import DayOfDailiesJson, day_json
from game.races.dailies.schedule import utc_day


class DailyView(APIView):
    @Endpoint("get_dailies", returns=TodayJson)
    def get(self, request: Request) -> Response:
        """Today's three dailies, without their deals."""
        return Response(today_json(player_of(request), server_time.now()))


class DailyResultsView(APIView):
    @Endpoint("get_daily_results", returns=DayOfDailiesJson, query=DayQuery, refuses=(404,))
    def get(self, request: Request) -> Response:
        """How a day's dailies went: the spread of times, and the caller's place in it."""
        now = server_time.now()
        day = DayQuery.read(request.query_params).get("date", utc_day(now))
        return Response(day_json(day, player_of(request), now, site_address(request)))


class CalendarView(APIView):
    @Endpoint("get_daily_calendar", returns=CalendarJson, query=MonthQuery)
    def get(self, request: Request) -> Response:
        """A month of dailies, with the caller's attempts."""
        now = server_time.now()
        month = MonthQuery.read(request.query_params).get("month", utc_day(now))
        return Response(calendar_json(month, player_of(request), now))
