"""How a daily went: the spread of its times, a player's place in it, and the archive."""

import calendar
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import TypedDict

from django.conf import settings
from django.http import HttpRequest
from rest_framework.request import Request

from accounts.models import User
from config.api.shapes import Day
from game.engine.scoring import MAX_STARS
from game.engine.variants import DIFFICULTIES
from game.play.guard import guard_on
from game.play.models import Game, Status
from game.play.refusals import NotFoundError
from game.races.crowds import kept_for_a_crowd
from game.races.dailies import dailies_of, ensure_dailies, midnight, utc_day
from game.races.models import Kind, Race
from game.races.presentation import DailyJson, daily_json
from game.races.standings import contenders

BARS = 12
_BAR_SECONDS = (10, 15, 20, 30, 60, 120, 300, 600)


class Spread(TypedDict):
    """`counts[i]` wins took from `i * bar_ms`. The last bar also holds all that were slower."""

    wins: int
    median_ms: int | None
    bar_ms: int
    counts: list[int]


class OwnResult(TypedDict):
    """`place` is by time. It, and the rest of the comparison, is null for a win held for review."""

    time_ms: int
    stars: int
    moves: int
    bar: int
    place: int | None
    faster_than_percent: int | None
    share_text: str


class DailyResults(DailyJson):
    deal: int | None
    spread: Spread
    me: OwnResult | None


class DayOfDailiesJson(TypedDict):
    date: Day
    dailies: list[DailyResults]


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


def site_address(request: HttpRequest | Request) -> str:
    return settings.PUBLIC_URL or request.build_absolute_uri("/").removesuffix("/")


def day_json(day: date, viewer: User | None, now: datetime, site: str) -> DayOfDailiesJson:
    """`site` is the address that shared results link to."""
    today = utc_day(now)
    races = ensure_dailies(day) if day == today else _easiest_first(list(dailies_of(day)))
    if day > today or not races:
        raise NotFoundError("daily")
    return {
        "date": day.isoformat(),
        "dailies": [_results(race, viewer, now, site) for race in races],
    }


def calendar_json(month: date, viewer: User | None, now: datetime) -> CalendarJson:
    first_day = month.replace(day=1)
    last_day = first_day + timedelta(days=calendar.monthrange(month.year, month.month)[1] - 1)
    dailies = Race.objects.filter(kind=Kind.DAILY, starts_at__lte=now)
    races = list(dailies.filter(starts_at__range=(midnight(first_day), midnight(last_day))))
    attempts = viewer.games.filter(race_id__in=[race.pk for race in races]) if viewer else ()
    by_race = {game.race_id: game for game in attempts}

    days: defaultdict[str, list[CalendarDaily]] = defaultdict(list)
    for race in _easiest_first(races):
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


def _easiest_first(races: list[Race]) -> list[Race]:
    return sorted(races, key=lambda race: list(DIFFICULTIES).index(race.rules_key))


def _results(race: Race, viewer: User | None, now: datetime, site: str) -> DailyResults:
    wins = contenders(race).filter(status=Status.WON, flag_reason="")
    in_order = wins.order_by("time_ms").values_list("time_ms", flat=True)
    times = kept_for_a_crowd(f"times/{race.pk}", lambda: [ms or 0 for ms in in_order], len)
    spread = _spread(times)
    own = race.games.filter(player=viewer, status=Status.WON).first() if viewer else None
    counted = times if own and wins.filter(pk=own.pk).exists() else []
    return {
        **daily_json(race, viewer, now),
        "deal": None if guard_on(race.deal, viewer, now) else race.deal.number,
        "spread": spread,
        "me": _own_result(own, race, counted, spread["bar_ms"], site) if own else None,
    }


def _spread(times: Sequence[int]) -> Spread:
    """Bars of a round width, enough to hold nine wins in ten: a few take all day."""
    most_ms = times[len(times) * 9 // 10] if times else 0
    widths = [1000 * seconds for seconds in _BAR_SECONDS]
    bar_ms = next((width for width in widths if width * (BARS - 1) > most_ms), widths[-1])
    counts = [0] * BARS
    for time_ms in times:
        counts[_bar(time_ms, bar_ms)] += 1
    median_ms = times[(len(times) - 1) // 2] if times else None
    return {"wins": len(times), "median_ms": median_ms, "bar_ms": bar_ms, "counts": counts}


def _bar(time_ms: int, bar_ms: int) -> int:
    return min(time_ms // bar_ms, BARS - 1)


def _own_result(game: Game, race: Race, times: Sequence[int], bar_ms: int, site: str) -> OwnResult:
    time_ms, stars, rivals = game.time_ms or 0, game.stars or 0, len(times) - 1
    percent = 100 * (len(times) - bisect_right(times, time_ms)) // rivals if rivals > 0 else None
    minutes, seconds = divmod(time_ms // 1000, 60)
    lines = [
        f"FreeCell Arena daily · {utc_day(race.starts_at)} · {race.rules_key.title()}",
        f"{'★' * stars}{'☆' * (MAX_STARS - stars)} {minutes}:{seconds:02} · {game.moves} moves",
        f"Faster than {percent}% of winners" if percent else "",
        f"{site}/beat/{game.pk}" if times else f"{site}/daily",
    ]
    return {
        "time_ms": time_ms,
        "stars": stars,
        "moves": game.moves,
        "bar": _bar(time_ms, bar_ms),
        "place": bisect_left(times, time_ms) + 1 if times else None,
        "faster_than_percent": percent,
        "share_text": "\n".join(filter(None, lines)),
    }
