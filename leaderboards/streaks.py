"""Runs of days on which a player won a daily."""

from collections.abc import Iterable
from datetime import date, timedelta

from game.play.terms import Counts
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
    for result in sorted(_dailies(results), key=lambda result: result.day):
        streak = _extended(streak, result)
    return streak


def extend_streaks(saved: Iterable[Result]) -> None:
    """Counts the dailies among wins that have just been saved."""
    results = _dailies(saved)
    stored = Streak.objects.filter(player__in={result.player_id for result in results})
    streaks: dict[int, Streak | None] = {streak.player_id: streak for streak in stored}
    for result in results:
        streak = streaks.get(result.player_id)
        if streak and result.day < streak.last_day:
            # Yesterday's daily was finished after today's, and may have closed a gap.
            streak = streak_of(Result.objects.filter(player_id=result.player_id))
        else:
            streak = _extended(streak, result)
        streaks[result.player_id] = streak
    Streak.objects.bulk_create(
        filter(None, streaks.values()),
        update_conflicts=True,
        unique_fields=("player",),
        update_fields=("length", "last_day", "best", "best_day"),
    )


def _dailies(results: Iterable[Result]) -> list[Result]:
    return [result for result in results if result.terms.counts is Counts.DAILY]


def _extended(streak: Streak | None, result: Result) -> Streak:
    day = result.day
    streak = streak or Streak(player_id=result.player_id, by_bot=result.by_bot, last_day=date.min)
    if day > streak.last_day:
        streak.length = streak.length + 1 if day == streak.last_day + _DAY else 1
        streak.last_day = day
    if streak.length > streak.best:
        streak.best, streak.best_day = streak.length, day
    return streak
