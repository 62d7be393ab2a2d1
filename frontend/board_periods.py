"""A board's period in words, the periods on either side of it, and their champions."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime
from functools import reduce
from itertools import islice
from typing import Any

from django.utils.formats import date_format

from frontend.board_tabs import Selection
from game.races.dailies.schedule import DAY, last_closed_day, utc_day
from game.races.models import Kind, Race
from game.social.groups import Group
from leaderboards.board_names import Period
from leaderboards.queries import Span
from leaderboards.ranking import Ranking

CHAMPIONS_SHOWN = 5

_PRESENT = {Period.DAY: "Today", Period.WEEK: "This week", Period.MONTH: "This month"}
_FORMATS = {Period.DAY: "j F Y", Period.WEEK: r"\W\e\e\k \o\f j F Y", Period.MONTH: "F Y"}


def period_name(period: Period, day: date) -> str:
    return date_format(period.first_day(day), _FORMATS[period])


def period_context(selection: Selection, span: Span, now: datetime) -> dict[str, Any]:
    (period, day), today = span, utc_day(now)
    first_day, last_day = period.first_day(day), period.last_day(day)
    if last_day is None:
        return {"name": "All time", "is_live": True}
    is_live, has_earlier = first_day <= today <= last_day, first_day > _opening_day(today)
    return {
        "name": _PRESENT[period] if is_live else period_name(period, day),
        "unit": period,
        "day": day,
        "is_live": is_live,
        "is_future": first_day > today,
        "is_final": last_day <= last_closed_day(now),
        "earlier_url": has_earlier and selection.url(None, **selection.at(first_day - DAY)),
        "later_url": last_day < today and selection.url(None, **selection.at(last_day + DAY)),
    }


def champions(
    selection: Selection, span: Span, groups: Iterable[Group], now: datetime
) -> list[dict[str, Any]]:
    """The winners of the last few periods before this one, on the same board."""
    found, query_type = [], selection.tab.query
    for day in islice(_earlier_periods(span, now), CHAMPIONS_SHOWN):
        then = selection.at(day)
        board = query_type.board(query_type.read({**selection.given, **then}), None, now)
        board = reduce(Ranking.within, groups, board)
        named = {"period": period_name(span.period, day), "url": selection.url(None, **then)}
        found += [row | named for row in board.page(1).rows]
    return found


def _earlier_periods(span: Span, now: datetime) -> Iterator[date]:
    if span.period is Period.ALL:
        return
    opening_day = _opening_day(utc_day(now))
    first_day = span.period.first_day(min(span.day, last_closed_day(now) + DAY))
    while first_day > opening_day:
        first_day = span.period.first_day(first_day - DAY)
        yield first_day


def _opening_day(today: date) -> date:
    """A server makes its first dailies when it first starts."""
    first = Race.objects.filter(kind=Kind.DAILY).order_by("starts_at").only("starts_at").first()
    return utc_day(first.starts_at) if first else today
