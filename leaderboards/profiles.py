"""What anyone may know of a player. Only ranked games count towards it."""

from datetime import datetime
from typing import TypedDict

from django.db.models import Count, Q

from accounts.models import User
from common.api.shapes import Moment
from game.engine.variants import DIFFICULTIES
from game.play.models import UNTOUCHED, Status
from game.play.terms import ON_GLOBAL_BOARDS
from game.races.dailies.schedule import utc_day
from leaderboards.bests import all_time_tallies
from leaderboards.board_names import AverageOrder, span_named
from leaderboards.models import NO_TIME, Streak
from leaderboards.streaks import current_length


class BestJson(TypedDict):
    value: int
    game: str


class ProfileRatingJson(TypedDict):
    rating: int
    races: int
    provisional: bool


class RecordJson(TypedDict):
    """A player's finished ranked games under one rule set. `rules` is its key."""

    rules: str
    played: int
    won: int
    win_rate: float | None
    stars: int
    best_time_ms: BestJson | None
    fewest_moves: BestJson | None
    best_average_ms: int | None
    rating: ProfileRatingJson | None


class StreakJson(TypedDict):
    current: int
    best: int


class ProfileJson(TypedDict):
    """`records` has the three difficulties, then any variants that were played."""

    player: str
    username: str
    guest: bool
    bot: bool
    joined_at: Moment
    stars: int
    streak: StreakJson
    records: list[RecordJson]


def profile_json(player: User, now: datetime) -> ProfileJson:
    records, streak = _records(player), Streak.objects.filter(player=player).first()
    return {
        "player": player.public_id,
        "username": player.username,
        "guest": player.is_guest,
        "bot": player.is_bot,
        "joined_at": player.date_joined.isoformat(),
        "stars": sum(record["stars"] for record in records),
        "streak": {
            "current": current_length(streak, utc_day(now)) if streak else 0,
            "best": streak.best if streak else 0,
        },
        "records": records,
    }


def _records(player: User) -> list[RecordJson]:
    # A win that waits for a moderator counts neither way.
    unwon = player.games.filter(
        Q(status=Status.LOST) | Q(status=Status.REJECTED), terms_key__in=ON_GLOBAL_BOARDS
    ).exclude(UNTOUCHED)
    losses = dict(unwon.values_list("deal__rules_key").annotate(Count("pk")))
    tallies = all_time_tallies(player)
    averages = player.best_averages.filter(last_day=None, board__endswith=AverageOrder.TIME)
    average_ms = {span_named(average.board)[0]: average.time_ms for average in averages}
    ratings = {rating.rules_key: rating for rating in player.ratings.all()}

    def record(key: str) -> RecordJson:
        tally, rating = tallies.get(key), ratings.get(key)
        won = tally.wins if tally else 0
        played = won + losses.get(key, 0)
        timed = tally if tally and tally.time_ms != NO_TIME else None
        return {
            "rules": key,
            "played": played,
            "won": won,
            "win_rate": won / played if played else None,
            "stars": tally.stars if tally else 0,
            "best_time_ms": {"value": timed.time_ms, "game": timed.time_game} if timed else None,
            "fewest_moves": {"value": tally.moves, "game": tally.moves_game} if tally else None,
            "best_average_ms": average_ms.get(key),
            "rating": (
                {"rating": rating.rating, "races": rating.races, "provisional": rating.provisional}
                if rating
                else None
            ),
        }

    variants = sorted({*tallies, *losses} - {*DIFFICULTIES})
    return [record(key) for key in (*DIFFICULTIES, *variants)]
