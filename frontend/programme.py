"""What there is to watch. It is the same for everyone, so it goes by what a stranger may see."""

from datetime import UTC, datetime, timedelta
from itertools import chain, zip_longest

from django.db.models import BigIntegerField, DateTimeField, Exists, OuterRef, Q, QuerySet

from common.prepared import Blank, PreparedQuery
from game.engine.variants import DIFFICULTIES, EASY, HARD, MEDIUM, RULE_SETS
from game.play.deals.guarded_lists import ListGuard
from game.play.models import Game
from game.races.dailies.schedule import dailies_of, easiest_first, last_closed_day
from game.races.models import Race
from leaderboards.models import Result
from leaderboards.records import Figure, ranked_wins

RECENT = timedelta(days=7)
MOST_GAMES = 12
_EVER = datetime.fromtimestamp(0, UTC)


def is_open_to_all(finished: Game, now: datetime) -> bool:
    return ListGuard([finished], None, now).access_to(finished).sees_cards


def best_games(now: datetime) -> list[Result]:
    """The week's fastest wins, taking turns among the rule sets. After a quiet week, any."""
    return _fastest_since(now - RECENT, now) or _fastest_since(_EVER, now)


def last_dailies(now: datetime) -> list[Race]:
    """The latest to have closed, if anyone won them."""
    wins = Result.objects.filter(race_id=OuterRef("pk"), player__is_bot=False)
    closed = dailies_of(last_closed_day(now)).filter(Exists(wins), closes_at__lte=now)
    return easiest_first(list(closed))


def _fastest_since(since: datetime, now: datetime) -> list[Result]:
    classic = [_of_three_players(rules.key, since, now) for rules in (MEDIUM, HARD, EASY)]
    variants = [
        win for key in RULE_SETS if key not in DIFFICULTIES and (win := _fastest(key, since, now))
    ]
    variants.sort(key=lambda win: win.finished_at, reverse=True)
    in_turns = filter(None, chain.from_iterable(zip_longest(*classic, variants)))
    return [win for win in list(in_turns)[:MOST_GAMES] if is_open_to_all(win.game, now)]


def _of_three_players(rules_key: str, since: datetime, now: datetime) -> list[Result]:
    first = _fastest(rules_key, since, now)
    second = first and _fastest(rules_key, since, now, first.player_id)
    third = first and second and _fastest(rules_key, since, now, first.player_id, second.player_id)
    return list(filter(None, (first, second, third)))


def _fastest(
    rules_key: str, since: datetime, now: datetime, but: int = 0, nor: int = 0
) -> Result | None:
    return _FASTEST.first(rules=rules_key, since=since, now=now, but=but, nor=nor)


def _open_wins() -> QuerySet[Result]:
    """Leaves out what the guard would refuse, which could otherwise fill every place."""
    ended = Q(game__deal__guarded_until__lte=Blank("now", DateTimeField()))
    return (
        ranked_wins(Figure.TIME)
        .filter(ended | Q(game__deal__guarded_until=None), game__private=False)
        .filter(finished_at__gte=Blank("since", DateTimeField()))
        .exclude(player=Blank("but", BigIntegerField()))
        .exclude(player=Blank("nor", BigIntegerField()))
    )


_FASTEST = PreparedQuery(_open_wins)
