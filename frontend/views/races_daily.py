"""The daily's page: how a day went, and the archive."""

from calendar import Calendar
from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.sessions import player_of
from frontend.views.refusals import explaining_refusals
from game.play.clock import ms_between
from game.races.api.inputs import DayQuery, MonthQuery
from game.races.dailies import DAY, midnight, utc_day
from game.races.daily_results import (
    BARS,
    CalendarJson,
    DailyResults,
    calendar_json,
    day_json,
    site_address,
)

# The chart's units: a bar's pitch, and the tallest bar.
_PITCH = 20
_HEIGHT = 64


@require_safe
@never_cache
@explaining_refusals
def daily(request: HttpRequest, **route: str) -> HttpResponse:
    now, player = timezone.now(), player_of(request)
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
        "month": month,
        "weeks": _weeks(month, archive),
        "earlier": month - DAY if month.isoformat() > archive["first"] else None,
        "later": following if following <= today else None,
    }
    return render(request, "races/daily.html", context)


def _chart(daily: DailyResults) -> dict[str, Any]:
    counts, bar_ms = daily["spread"]["counts"], daily["spread"]["bar_ms"]
    own_bar = daily["me"]["bar"] if daily["me"] and daily["me"]["place"] else None
    heights = [max(1, round(_HEIGHT * count / max(1, *counts))) for count in counts]
    return {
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
