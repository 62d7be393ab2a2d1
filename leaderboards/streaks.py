"""Runs of days on which a player won a daily."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta

from django.db.models import CharField
from django.db.models.functions import Cast

from common.sql import fetch_rows
from game.play.terms import Counts, keys_where
from leaderboards.models import Result, Streak

_DAY = timedelta(days=1)
_DAILY_TERMS = keys_where(lambda terms: terms.counts is Counts.DAILY)


def oldest_living_day(today: date) -> date:
    """A streak that reached yesterday can still be extended today."""
    return today - _DAY


def current_length(streak: Streak, today: date) -> int:
    return streak.length if streak.last_day >= oldest_living_day(today) else 0


def streak_of(results: Iterable[Result]) -> Streak | None:
    """What one player's results add up to."""
    dailies = _dailies(results)
    if not dailies:
        return None
    streak = _new_streak(dailies[0].player_id, dailies[0].by_bot)
    return _extended(streak, (result.day for result in dailies))


def extend_streaks(saved: Iterable[Result]) -> None:
    """Counts the dailies among wins that have just been saved."""
    by_player = defaultdict(list)
    for result in _dailies(saved):
        by_player[result.player_id].append(result)
    stored = Streak.objects.in_bulk(by_player)
    streaks = []
    for player_id, results in by_player.items():
        new = _new_streak(player_id, results[0].by_bot)
        streak, days = stored.get(player_id, new), [result.day for result in results]
        if min(days) < streak.last_day:
            # Yesterday's daily was finished after today's, and may have closed a gap.
            streak, days = new, _days_won(player_id)
        streaks.append(_extended(streak, days))
    Streak.objects.bulk_create(
        streaks,
        update_conflicts=True,
        unique_fields=("player",),
        update_fields=("length", "last_day", "best", "best_day"),
    )


def recount_streak(player_id: int, by_bot: bool) -> None:
    Streak.objects.filter(player=player_id).delete()
    if days := _days_won(player_id):
        _extended(_new_streak(player_id, by_bot), days).save(force_insert=True)


def _dailies(results: Iterable[Result]) -> list[Result]:
    return [result for result in results if result.terms_key in _DAILY_TERMS]


def _days_won(player_id: int) -> list[date]:
    dailies = Result.objects.filter(player=player_id, terms_key__in=_DAILY_TERMS)
    days = fetch_rows(dailies.values_list(Cast("day", CharField())).distinct())
    return [date.fromisoformat(day) for (day,) in days]


def _new_streak(player_id: int, by_bot: bool) -> Streak:
    return Streak(player_id=player_id, by_bot=by_bot, last_day=date.min)


def _extended(streak: Streak, days: Iterable[date]) -> Streak:
    for day in sorted(days):
        if day > streak.last_day:
            streak.length = streak.length + 1 if day == streak.last_day + _DAY else 1
            streak.last_day = day
        if streak.length > streak.best:
            streak.best, streak.best_day = streak.length, day
    return streak
