"""Times, stars and rule sets, as every page writes them."""

from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template.defaultfilters import pluralize
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from common import server_time
from frontend.rule_sets import label_of
from game.engine.rules import Rules
from game.engine.scoring import MAX_STARS
from game.engine.variants import query_of
from game.play.models import Origin
from leaderboards.averaging import SIZE
from leaderboards.board_names import AverageOrder

register = template.Library()

register.filter("label", label_of)


@register.filter
def query(rules: Rules) -> str:
    return urlencode(query_of(rules))


@register.filter
def origin(code: str) -> str:
    return str(Origin(code).label)


@register.simple_tag
def utc_today() -> str:
    return server_time.now().date().isoformat()


@register.filter
def utc_time(moment: datetime) -> str:
    return date_format(moment.astimezone(UTC), r"H:i \U\T\C \o\n j F")


@register.filter
def time_to(start: datetime, end: datetime | None = None) -> str:
    """As Django's `timesince`, which would call the last minute "0 minutes"."""
    end = end or server_time.now()
    return "under a minute" if end - start < timedelta(minutes=1) else timesince(start, end)


@register.filter
def short_day(moment: str) -> str:
    """Of a moment as the API writes it. The year is left out if it is this one."""
    if not moment:
        return ""
    day = datetime.fromisoformat(moment)
    return date_format(day, "j M" if day.year == server_time.now().year else "j M Y")


@register.filter
def signed(over_par: float) -> str:
    return f"{over_par:+.2f}".replace("-", "\N{MINUS SIGN}")


@register.filter
def percent(share: float) -> int:
    """Only all is 100, and only none is 0."""
    return min(max(round(100 * share), int(share > 0)), 99 + (share == 1))


@register.filter
def five(average: dict[str, Any], order: str) -> list[dict[str, Any]]:
    """An average's deals, by the figure that the board ranks."""
    figures = average["overs_par" if order == AverageOrder.PAR else "times_ms"]
    write = "{:+}".format if order == AverageOrder.PAR else tenths
    best, *_, worst = sorted(range(SIZE), key=lambda at: (figures[at] is None, figures[at]))
    return [
        {
            "game": game,
            "label": figure is not None and write(figure),
            "is_dropped": at in (best, worst),
            "is_best": at == best,
        }
        for at, (game, figure) in enumerate(zip(average["games"], figures, strict=True))
    ]


@register.filter
def clock(time_ms: int | None) -> str:
    """`2:31`, or `1:02:31` past an hour. A win may have no time."""
    if time_ms is None:
        return "—"
    minutes, seconds = divmod(time_ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def tenths(time_ms: int | None) -> str:
    """`2:31.4`, wherever times are compared."""
    return clock(None) if time_ms is None else f"{clock(time_ms)}.{time_ms // 100 % 10}"


@register.filter
def exact_clock(time_ms: int | None) -> str:
    """With the milliseconds, which decide a close finish."""
    if time_ms is None:
        return clock(time_ms)
    return format_html(
        '{}<small class="fraction">.{}</small>', clock(time_ms), f"{time_ms % 1000:03}"
    )


@register.filter
def stars(count: int) -> SafeString:
    marks = (["lit" if index < count else ""] for index in range(MAX_STARS))
    return format_html(
        '<span class="stars" role="img" aria-label="{} star{}">{}</span>',
        count,
        pluralize(count),
        format_html_join("", '<i class="{}"></i>', marks),
    )


@register.filter
def gap(gap_ms: int) -> str:
    """How far apart two times are, as `formatGap` writes it."""
    if gap_ms >= 60_000:
        return tenths(gap_ms)
    return f"{gap_ms / 1000} s" if 0 < gap_ms < 100 else f"{gap_ms // 100 / 10} s"
