"""A player's ranks and trophies. Both are read from the boards, and so follow every ruling."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date, datetime, timedelta
from math import ceil
from typing import Any, Literal, TypedDict

from django.db.models import OuterRef, Q, QuerySet, Subquery, Value
from rest_framework import serializers

from accounts.models import User
from common.api.inputs import Input
from common.api.shapes import Day
from game.engine.rules import Rules
from game.engine.variants import RULE_SETS
from game.play.terms import DAILY
from game.races.dailies.schedule import last_closed_day, utc_day
from leaderboards import boards
from leaderboards.board_names import AverageOrder, Period, span_named
from leaderboards.boards import Order, in_good_standing
from leaderboards.models import AVERAGE_ORDER, DAILY_ORDERS, SEASON_ORDER, TALLY_ORDERS
from leaderboards.ranking import Ranking

PODIUM = 3
# Trophies are read a year at a time, so that a long history costs no more than a short one.
YEAR = timedelta(days=365)

Contest = Literal["averages", "daily", "season", "global"]


class RankJson(TypedDict):
    """All-time but for the season, which is this month's. `top_percent` is rounded up."""

    rules: str
    board: Literal["averages", "season", "time", "ratings"]
    rank: int
    total: int
    top_percent: int


class TrophyJson(TypedDict):
    """One of the first three places in a period that is over, which began on `date`."""

    place: int
    board: Contest
    rules: str
    period: Period
    date: Day


class HonoursJson(TypedDict):
    """The trophies of the 365 days to `until`, the latest first.

    `earlier` is the `until` of the year before, or null if the player had won no game by then.
    """

    ranks: list[RankJson]
    trophies: list[TrophyJson]
    until: Day
    earlier: Day | None


class HonoursQuery(Input):
    until = serializers.DateField(default=None, help_text="By default, the last day that is over.")


def honours_json(
    player: User, rule_sets_won: Collection[str], until: date | None, now: datetime
) -> HonoursJson:
    won = [rules for key, rules in RULE_SETS.items() if key in rule_sets_won]
    until = min(until or date.max, last_closed_day(now))
    earlier = max(until, date.min + YEAR) - YEAR
    trophies = sorted(_trophies(player, earlier, until), key=_recency, reverse=True)
    has_earlier = player.tallies.filter(last_day__lte=earlier).exists()
    return {
        "ranks": [rank for rules in won for rank in _ranks(player, rules, utc_day(now))],
        "trophies": trophies,
        "until": until.isoformat(),
        "earlier": earlier.isoformat() if has_earlier else None,
    }


def _ranks(player: User, rules: Rules, today: date) -> Iterator[RankJson]:
    bots = player.is_bot
    rankings: dict[Any, Ranking[Any]] = {
        "averages": boards.average_board(rules, today, bots=bots),
        "time": boards.global_board(rules, today, Order.TIME, bots=bots),
    }
    if rules.difficulty:
        rankings["season"] = boards.season_board(rules, today, bots)
        rankings["ratings"] = boards.rating_board(rules, bots)
    for name, board in rankings.items():
        if row := board.row_of(player):
            rank, total = row["rank"], board.total(row)
            yield {
                "rules": rules.key,
                "board": name,
                "rank": rank,
                "total": total,
                "top_percent": ceil(100 * rank / total),
            }


def _trophies(player: User, after: date, until: date) -> Iterator[TrophyJson]:
    dailies = player.results.filter(terms_key=DAILY.key, day__gt=after, day__lte=until)
    rivals = Q(race_id=OuterRef("race_id"), by_bot=Value(player.is_bot), terms_key=DAILY.key)
    wins = _on_podium(player, dailies, rivals, DAILY_ORDERS["stars"], "rules_key", "day")
    for place, rules_key, day in wins:
        yield _trophy(place, "daily", rules_key, Period.DAY, day)

    contests: dict[Contest, tuple[QuerySet[Any], Sequence[str]]] = {
        "averages": (player.best_averages.filter(board__endswith=AverageOrder.TIME), AVERAGE_ORDER),
        "season": (player.season_tallies.all(), SEASON_ORDER),
        # The board with no filter.
        "global": (player.tallies.filter(board__endswith="//"), TALLY_ORDERS["stars"]),
    }
    for contest, (rows, order) in contests.items():
        over = rows.filter(last_day__gt=after, last_day__lte=until)
        for place, board in _on_podium(player, over, Q(board=OuterRef("board")), order, "board"):
            yield _trophy(place, contest, *span_named(board))


def _on_podium(
    player: User, own: QuerySet[Any], rivals: Q, order: Sequence[str], *columns: str
) -> Iterator[tuple[Any, ...]]:
    """The place of each own row that is among its rivals' first three, and then its columns."""
    field = own.model.objects.filter(rivals, in_good_standing(player.is_bot))
    leaders = field.order_by(*order, "player_id").values("player")
    places = {f"place_{n}": Subquery(leaders[n - 1 : n]) for n in range(1, PODIUM + 1)}
    placed = own.filter(player__in=leaders[:PODIUM]).annotate(**places)
    for row in placed.values_list(*places, *columns):
        yield row.index(player.pk) + 1, *row[PODIUM:]


def _trophy(place: int, board: Contest, rules_key: str, period: Period, day: date) -> TrophyJson:
    return {
        "place": place,
        "board": board,
        "rules": rules_key,
        "period": period,
        "date": day.isoformat(),
    }


def _recency(trophy: TrophyJson) -> tuple[Any, ...]:
    period = trophy["period"]
    last_day = period.last_day(date.fromisoformat(trophy["date"]))
    return last_day, list(Period).index(period), -trophy["place"], trophy["board"], trophy["rules"]
