"""The daily's page: how a day went, and the archive."""

from calendar import Calendar
from datetime import date, datetime, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.sessions import player_of
from common import server_time
from common.api.addresses import site_address
from common.sharing import shared
from frontend.lookups import open_games
from game.play.log.clock import ms_between
from game.play.models import Game
from game.play.terms import DAILY
from game.races.dailies.archive import CalendarJson, calendar_json
from game.races.dailies.queries import DayQuery, MonthQuery
from game.races.dailies.results import DailyResults, day_json
from game.races.dailies.schedule import DAY, midnight, utc_day
from game.races.dailies.spread import BARS

# The chart's units: a bar's pitch, and the tallest bar.
_PITCH = 20
_HEIGHT = 64


@require_safe
@never_cache
def daily(request: HttpRequest, **route: str) -> HttpResponse:
    now, player = server_time.now(), player_of(request)
    today = utc_day(now)
    day = DayQuery.read(route).get("date", today)
    results = day_json(day, player, now, site_address(request))
    month = min(MonthQuery.read(request.GET).get("month", day), today).replace(day=1)
    archive = calendar_json(month, player, now)
    following = (month + timedelta(days=31)).replace(day=1)
    context = {
        "day": day,
        "is_today": day == today,
        "remaining_ms": ms_between(now, midnight(today) + DAY),
        "dailies": [{**daily, **_chart(daily)} for daily in results["dailies"]],
        "unfinished": _unfinished_dailies(player, now, day),
        "month": month,
        "weeks": _weeks(month, archive),
        "earlier": month - DAY if month.isoformat() > archive["first"] else None,
        "later": following if following <= today else None,
    }
    page = render(request, "races/daily.html", context)
    # Only the guard decides who is told a deal's number.
    return page if any(daily["deal"] for daily in results["dailies"]) else shared(page, request)


def _unfinished_dailies(player: User | None, now: datetime, day: date) -> list[Game]:
    """Those of other days than the one shown: yesterday's stay open for an hour."""
    games = open_games(player, now).filter(terms_key=DAILY.key) if player else ()
    return [game for game in games if game.day != day]


def _chart(daily: DailyResults) -> dict[str, Any]:
    counts, bar_ms = daily["spread"]["counts"], daily["spread"]["bar_ms"]
    own_bar = (
        daily["me"]["bar"]
        if daily["me"] and daily["me"]["place"] and daily["me"]["time_ms"]
        else None
    )
    heights = [max(1, round(_HEIGHT * count / max(1, *counts))) for count in counts]
    return {
        "closes": datetime.fromisoformat(daily["closes_at"]),
        "bars": [
            {"x": bar * _PITCH, "y": _HEIGHT - height, "height": height, "own": bar == own_bar}
            for bar, height in enumerate(heights)
        ],
        "ticks": [{"x": bar * _PITCH, "ms": bar * bar_ms} for bar in range(2, BARS, 2)],
    }


def _weeks(month: date, archive: CalendarJson) -> list[list[dict[str, Any] | None]]:
    dailies = {day["date"]: day["dailies"] for day in archive["days"]}

    def cell(day: date) -> dict[str, Any]:
        return {"date": day, "dailies": dailies.get(day.isoformat())}

    return [
        [cell(month.replace(day=number)) if number else None for number in week]
        for week in Calendar().monthdayscalendar(month.year, month.month)
    ]
