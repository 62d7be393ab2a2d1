"""A month of dailies, with a player's attempts."""

import calendar
from collections import defaultdict
from datetime import date, datetime, timedelta
from typing import TypedDict

from accounts.models import User
from common.api.shapes import Day
from game.play.models import Status
from game.races.dailies.schedule import easiest_first, midnight, utc_day
from game.races.models import Kind, Race


class CalendarDaily(TypedDict):
    """`status` and `stars` are those of the caller's attempt."""

    difficulty: str
    status: Status | None
    stars: int | None


class CalendarDay(TypedDict):
    date: Day
    dailies: list[CalendarDaily]


class CalendarJson(TypedDict):
    """Only the days that had dailies. `first` is the earliest of all."""

    month: str
    first: Day
    days: list[CalendarDay]


def calendar_json(month: date, viewer: User | None, now: datetime) -> CalendarJson:
    first_day = month.replace(day=1)
    last_day = first_day + timedelta(days=calendar.monthrange(month.year, month.month)[1] - 1)
    dailies = Race.objects.filter(kind=Kind.DAILY, starts_at__lte=now)
    races = list(dailies.filter(starts_at__range=(midnight(first_day), midnight(last_day))))
    attempts = viewer.games.filter(race_id__in=[race.pk for race in races]) if viewer else ()
    by_race = {game.race_id: game for game in attempts}

    days: defaultdict[str, list[CalendarDaily]] = defaultdict(list)
    for race in easiest_first(races):
        game = by_race.get(race.pk)
        days[utc_day(race.starts_at).isoformat()].append(
            {
                "difficulty": race.rules_key,
                "status": Status(game.status) if game else None,
                "stars": game.stars if game else None,
            }
        )
    first = dailies.order_by("starts_at").first()
    return {
        "month": first_day.isoformat()[:7],
        "first": utc_day(first.starts_at if first else now).isoformat(),
        "days": [{"date": day, "dailies": days[day]} for day in sorted(days)],
    }
