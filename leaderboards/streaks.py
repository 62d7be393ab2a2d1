"""Runs of days on which a player won a daily."""

from collections.abc import Iterable
from datetime import date, timedelta

from game.play.models import Mode
from leaderboards.models import Result, Streak

_DAY = timedelta(days=1)


def oldest_living_day(today: date) -> date:
    """A streak that reached yesterday can still be extended today."""
    return today - _DAY


def current_length(streak: Streak, today: date) -> int:
    return streak.length if streak.last_day >= oldest_living_day(today) else 0


def streak_of(results: Iterable[Result]) -> Streak | None:
    """What one player's results add up to."""
    streak = None
    for result in sorted(results, key=lambda result: result.day):
        if result.mode == Mode.DAILY:
            streak = _extended(streak, result)
    return streak


def extend_streak(result: Result) -> None:
    """Counts a daily win that has just been saved."""
    streak = Streak.objects.filter(player_id=result.player_id).first()
    if streak and result.day < streak.last_day:
        # Yesterday's daily was finished after today's, and may have closed a gap.
        streak = streak_of(Result.objects.filter(player_id=result.player_id, mode=Mode.DAILY))
    elif streak is None or result.day > streak.last_day:
        streak = _extended(streak, result)
    else:
        return
    if streak:
        streak.save()


def _extended(streak: Streak | None, result: Result) -> Streak:
    day = result.day
    streak = streak or Streak(player_id=result.player_id, by_bot=result.by_bot, last_day=date.min)
    if day > streak.last_day:
        streak.length = streak.length + 1 if day == streak.last_day + _DAY else 1
        streak.last_day = day
    if streak.length > streak.best:
        streak.best, streak.best_day = streak.length, day
    return streak
