"""What is waiting for a returning player.

One query reads their figures, and says which lists they have at all. So a player pays only for
the parts of the site that they use.
"""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import (
    BigIntegerField,
    Case,
    Count,
    DateField,
    DateTimeField,
    Exists,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    When,
)
from django.db.models.functions import Lower

from accounts.models import User
from common.prepared import Blank, PreparedQuery
from frontend.lookups import open_games
from game.engine.variants import DIFFICULTIES, MEDIUM, RULE_SETS
from game.learning.lessons.course import LESSONS
from game.learning.lessons.models import FinishedLesson
from game.learning.puzzles.models import Attempt
from game.learning.tour.models import Bookmark, Go
from game.learning.tour.presentation import place_in_tour
from game.play.models import Game
from game.races.dailies.schedule import utc_day
from game.social.friends.presence import playing_among
from game.social.friends.ties import ties_of
from game.social.models import Stance, Tie
from game.tournaments.audience import tournaments
from game.tournaments.models import Entry, EntryStanding, Tournament
from game.tournaments.programme import HOURLY
from leaderboards.models import Streak
from leaderboards.streaks import oldest_living_day

OPEN_GAMES_SHOWN = 4
CONTESTS_SHOWN = 4
FRIENDS_NAMED = 3
TIME_TO_PLAY = timedelta(minutes=15)

_SIGNS_OF_A_PAST = (
    "has_games",
    "has_puzzles",
    "has_contests",
    "has_friends",
    "lessons_finished",
    "tour_rules",
)
_PLAYER = Blank("player", BigIntegerField())
_NOW = Blank("now", DateTimeField())


def _contests(player: Any, now: Any) -> tuple[QuerySet[Entry], QuerySet[Tournament]]:
    """Their entries in what has not ended, and the challenges that wait for their answer."""
    entries = Entry.objects.filter(
        player=player, standing=EntryStanding.ENTERED, tournament__ends_at__gt=now
    )
    return entries, Tournament.objects.filter(rival=player, accepted=False, ends_at__gt=now)


def _latest_tour() -> Case:
    """The rule set of the last tour deal that they finished, or else of a bookmark."""
    theirs = Q(player=OuterRef("pk"))
    on_tour = Game.objects.filter(theirs, Exists(Go.objects.filter(game=OuterRef("pk"))))
    latest = Subquery(on_tour.order_by("-started_at").values("deal__rules_key")[:1])
    marked = Subquery(Bookmark.objects.filter(theirs).order_by("-pk").values("rules_key")[:1])
    return Case(When(Exists(Go.objects.filter(theirs)), then=latest), default=marked)


def _outline() -> Any:
    theirs = Q(player=OuterRef("pk"))
    streak = Streak.objects.filter(theirs, last_day__gte=Blank("living", DateField()))
    puzzle = Attempt.objects.filter(theirs, puzzle__daily__day=Blank("today", DateField()))
    lessons = FinishedLesson.objects.filter(theirs).values("player").annotate(n=Count("pk"))
    return (
        User.objects.filter(pk=_PLAYER)
        .only("pk")
        .annotate(
            has_games=Exists(Game.objects.filter(theirs)),
            has_puzzles=Exists(Attempt.objects.filter(theirs)),
            has_contests=Q(*map(Exists, _contests(OuterRef("pk"), _NOW)), _connector=Q.OR),
            has_friends=Exists(Tie.objects.filter(theirs, stance=Stance.FOLLOWING)),
            lessons_finished=Subquery(lessons.values("n")),
            tour_rules=_latest_tour(),
            daily_streak=Subquery(streak.values("length")),
            last_day_won=Subquery(streak.values("last_day")),
            puzzle_solved=Subquery(puzzle.values("solved")),
        )
    )


_OUTLINE: PreparedQuery[Any] = PreparedQuery(_outline)
_OPEN_GAMES = PreparedQuery(
    lambda: open_games(_PLAYER, _NOW), most=OPEN_GAMES_SHOWN + len(DIFFICULTIES)
)


def waiting_for(player: User, now: datetime, dailies: set[str]) -> dict[str, Any] | None:
    """None for someone who has done nothing yet. Games in the races `dailies` are left out."""
    today = utc_day(now)
    own: Any = _OUTLINE.first(
        player=player.pk, now=now, today=today, living=oldest_living_day(today)
    )
    if not any(getattr(own, sign, None) for sign in _SIGNS_OF_A_PAST):
        return None
    games = _OPEN_GAMES.all(player=player.pk, now=now) if own.has_games else []
    contests = _contests_of(player, now) if own.has_contests else []
    entered = [contest for contest in contests if not contest.is_challenge]
    tour_rules = RULE_SETS.get(own.tour_rules, MEDIUM)
    return {
        "latest_game": games[0] if games else None,
        "games": [game for game in games if game.race_id not in dailies][:OPEN_GAMES_SHOWN],
        "daily_streak": own.daily_streak or 0,
        "has_won_today": own.last_day_won == today,
        "challenges": [contest for contest in contests if contest.is_challenge],
        "has_entered": bool(entered),
        "tournaments": entered or [_next_hourly(now)],
        "puzzle_solved": own.puzzle_solved,
        "tour_rules": tour_rules,
        "tour": place_in_tour(player, tour_rules) if own.tour_rules else None,
        "lessons_left": max(len(LESSONS) - (own.lessons_finished or len(LESSONS)), 0),
        "friends": _friends_playing(player, now) if own.has_friends else None,
    }


def _contests_of(player: User, now: datetime) -> list[Tournament]:
    """Those that end soonest."""
    entries, unanswered = _contests(player, now)
    ids = entries.values("tournament").union(unanswered.values("pk"))
    return list(tournaments().filter(pk__in=ids).order_by("ends_at", "pk")[:CONTESTS_SHOWN])


def _next_hourly(now: datetime) -> Tournament:
    """The one that is running, while there is time to play it."""
    return HOURLY.event(HOURLY.turn_at(now + TIME_TO_PLAY))


def _friends_playing(player: User, now: datetime) -> dict[str, Any] | None:
    followed = ties_of(player, Stance.FOLLOWING).order_by(Lower("other__username"))
    names = dict(followed.values_list("other", "other__username"))
    playing = [names[pk] for pk in playing_among(names, now)]
    named = playing[:FRIENDS_NAMED]
    return {"named": named, "others": len(playing) - len(named)} if playing else None
