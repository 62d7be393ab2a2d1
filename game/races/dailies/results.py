"""How a daily went: the spread of its times, and a player's place."""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple, TypedDict

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import ordinal

from accounts.models import User
from common.api.shapes import Day
from common.refusals import NotFoundError
from game.engine.scoring import MAX_STARS
from game.play.deals.guard import guard_on
from game.play.models import Game, Status
from game.races.core.crowds import kept_for_a_crowd
from game.races.core.orders import COUNTED, contenders, leading
from game.races.core.standings import row_of
from game.races.dailies.presentation import DailyJson, daily_json
from game.races.dailies.schedule import dailies_of, easiest_first, ensure_dailies, utc_day
from game.races.dailies.spread import Spread, bar_of, spread_of
from game.races.models import Phase, Race


class OwnResult(TypedDict):
    """`place` is as on the leaderboard, and null for a win that is not there.

    `faster_than_percent` goes by time alone: the share of all timed wins that were slower.
    """

    time_ms: int | None
    stars: int
    moves: int
    bar: int
    place: int | None
    faster_than_percent: int | None
    share_text: str


class Winner(TypedDict):
    player: str
    username: str
    game: str
    stars: int
    time_ms: int | None
    moves: int


class DailyResults(DailyJson):
    """`winner` is null until the daily has closed."""

    winner: Winner | None
    deal: int | None
    spread: Spread
    me: OwnResult | None


class DayOfDailiesJson(TypedDict):
    date: Day
    dailies: list[DailyResults]


class _Field(NamedTuple):
    winners: int
    times: Sequence[int]
    bar_ms: int


def day_json(day: date, viewer: User | None, now: datetime, site: str) -> DayOfDailiesJson:
    """`site` is the address that shared results link to."""
    today = utc_day(now)
    races = ensure_dailies(day) if day == today else easiest_first(list(dailies_of(day)))
    if day > today or not races:
        raise NotFoundError("daily")
    return {
        "date": day.isoformat(),
        "dailies": [_results(race, viewer, now, site) for race in races],
    }


def _results(race: Race, viewer: User | None, now: datetime, site: str) -> DailyResults:
    timed = contenders(race).filter(COUNTED, time_ms__isnull=False)
    in_order = timed.order_by("time_ms").values_list("time_ms", flat=True)
    times = kept_for_a_crowd(f"times/{race.pk}", lambda: [ms or 0 for ms in in_order], len)
    daily, spread = daily_json(race, viewer, now), spread_of(times)
    field = _Field(daily["winners"], times, spread["bar_ms"])
    own = race.games.filter(player=viewer, status=Status.WON).first() if viewer else None
    return {
        **daily,
        "winner": _winner(race, now) if daily["winners"] else None,
        "deal": None if guard_on(race.deal, viewer, now) else race.deal.number,
        "spread": spread,
        "me": _own_result(own, race, field, site) if own else None,
    }


def _winner(race: Race, now: datetime) -> Winner | None:
    first = leading(race).filter(COUNTED).select_related("player")
    game = first.first() if race.phase(now) == Phase.FINISHED else None
    if game is None:
        return None
    return {
        "player": game.player.public_id,
        "username": game.player.username,
        "game": game.pk,
        "stars": game.stars or 0,
        "time_ms": game.time_ms,
        "moves": game.moves,
    }


def _own_result(game: Game, race: Race, field: _Field, site: str) -> OwnResult:
    winners, times, bar_ms = field
    row = None if game.flagged else row_of(race, game.player_id)
    place, time_ms, stars = row["rank"] if row else None, game.time_ms or 0, game.stars or 0
    is_compared = place and time_ms and len(times) > 1
    # A crowd's times are kept for a moment, and so may not hold this one yet.
    slower = min(len(times) - bisect_right(times, time_ms), len(times) - 1)
    minutes, seconds = divmod(time_ms // 1000, 60)
    clock = f" {minutes}:{seconds:02}" if time_ms else ""
    lines = [
        f"{settings.SITE_NAME} daily · {utc_day(race.starts_at)} · {race.rules_key.title()}",
        f"{'★' * stars}{'☆' * (MAX_STARS - stars)}{clock} · {game.moves} moves",
        f"{ordinal(place)} of {max(place, winners):,} winners" if place and winners > 1 else "",
        f"{site}/beat/{game.pk}" if place and time_ms else f"{site}/daily",
    ]
    return {
        "time_ms": game.time_ms,
        "stars": stars,
        "moves": game.moves,
        "bar": bar_of(time_ms, bar_ms),
        "place": place,
        "faster_than_percent": 100 * slower // len(times) if is_compared else None,
        "share_text": "\n".join(filter(None, lines)),
    }
