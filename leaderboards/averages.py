"""Keeps each player's averages, and their best on each board. The caller holds their lock.

A *series* is one player's solo games under one rule set. A guest's stays apart from that of the
account which they sign in to, so a merge breaks neither.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from django.db.models import BigIntegerField, CharField, DateTimeField, Q, QuerySet

from accounts.models import User
from common.prepared import Blank, PreparedQuery
from game.play.models import Game
from game.play.terms import AVERAGED
from leaderboards.averaging import SIZE, average_of, fives_in
from leaderboards.board_names import AverageOrder, Period, average_board_name, league_board_name
from leaderboards.models import Average, BestAverage

_FIGURES = ("time_ms", "over_par_sum", "deals", "finished_at")
_RANKED_BY = {AverageOrder.TIME: "time_ms", AverageOrder.PAR: "over_par_sum"}
_series_of = attrgetter("deal.rules_key", "adopted_from")
_contents = attrgetter("player_id", *_FIGURES)


def _in_series(side: str) -> QuerySet[Game]:
    started_at, game_id = Blank("started_at", DateTimeField()), Blank("id", CharField())
    games = Game.objects.filter(
        Q(**{f"started_at__{side}": started_at}) | Q(**{f"pk__{side}e": game_id}),
        **{f"started_at__{side}e": started_at},
        player=Blank("player", BigIntegerField()),
        adopted_from=Blank("adopted_from", BigIntegerField()),
        deal__rules_key=Blank("rules", CharField()),
        terms_key__in=AVERAGED,
    )
    return games.select_related("deal").only(
        *("player", "status", "stars", "flag_reason", "was_paused", "time_ms", "moves"),
        *("active_at", "deal__par", "deal__rules_key"),
    )


_UP_TO = PreparedQuery(lambda: _in_series("lt").order_by("-started_at", "-pk"), most=SIZE)
_FROM = PreparedQuery(lambda: _in_series("gt").order_by("started_at", "pk"), most=SIZE)


class _Place(NamedTuple):
    """A player's row on one board."""

    player: User
    rules_key: str
    period: Period
    first_day: date
    order: AverageOrder

    @property
    def board(self) -> str:
        name = average_board_name(self.rules_key, self.period, self.first_day, self.order)
        return league_board_name(name, self.player.is_bot)

    def best_of(self, candidates: Iterable[Average | BestAverage]) -> BestAverage | None:
        """Of equal ones, the earlier stands."""
        figure = attrgetter(_RANKED_BY[self.order])
        known = [each for each in candidates if figure(each) is not None]
        if not known:
            return None
        best = min(known, key=lambda each: (figure(each), each.finished_at, _last_game(each)))
        return BestAverage(
            board=self.board,
            last_day=self.period.last_day(self.first_day),
            player_id=self.player.pk,
            figure=figure(best),
            **{name: getattr(best, name) for name in _FIGURES},
        )

    def stored_leader(self) -> QuerySet[Average]:
        days = self.first_day, self.period.last_day(self.first_day) or date.max
        field = _RANKED_BY[self.order]
        averages = self.player.averages.filter(rules_key=self.rules_key, day__range=days)
        return averages.exclude(**{field: None}).order_by(field, "finished_at", "pk")[:1]


def series_up_to(game: Game) -> list[Game]:
    """Its last five at most, of which the game is the last."""
    return _UP_TO.all(**_blanks(game))[::-1]


def refresh_averages(games: Iterable[Game]) -> set[str]:
    """Those that any of the games is one of. Returns the rule sets whose boards changed."""
    made: dict[str, Average | None] = {}
    players: dict[int, User] = {}
    for game in games:
        if game.terms.averaged and game.player.is_active:
            players[game.player_id] = game.player
            series = series_up_to(game) + _FROM.all(**_blanks(game))[1:]
            made |= {five[-1].pk: average_of(five) for five in fives_in(series)}
    stored = Average.objects.in_bulk(made)
    changed = {pk for pk, new in made.items() if _differ(stored.get(pk), new)}
    if not changed:
        return set()
    old = [stored[pk] for pk in changed if pk in stored]
    new = [average for pk in changed if (average := made[pk])]
    Average.objects.filter(pk__in=[average.pk for average in old]).delete()
    Average.objects.bulk_create(new)
    # A guest's own rows are hidden, and go with the guest.
    _refresh_bests(players, [average for average in old if average.player_id in players], new)
    return {average.rules_key for average in old + new}


def averages_of(player: User, games: Iterable[Game]) -> tuple[list[Average], list[BestAverage]]:
    """What all of a player's games come to."""
    series = defaultdict(list)
    for game in sorted(games, key=attrgetter("started_at", "pk")):
        if game.terms.averaged and player.is_active:
            series[_series_of(game)].append(game)
    fives = (five for each in series.values() for five in fives_in(each))
    averages = list(filter(None, map(average_of, fives)))
    placed = _by_place({player.pk: player}, averages)
    return averages, [best for place, own in placed.items() if (best := place.best_of(own))]


def _refresh_bests(players: dict[int, User], old: list[Average], new: list[Average]) -> None:
    added = _by_place(players, new)
    places = {*added, *_by_place(players, old)}
    rows = BestAverage.objects.filter(player__in=players, board__in={each.board for each in places})
    stored = {(row.player_id, row.board): row for row in rows}
    gone = {average.pk for average in old}
    outdated, bests = [], []
    for place in places:
        before = stored.get((place.player.pk, place.board))
        if before and _last_game(before) in gone:
            after = place.best_of(place.stored_leader())
        else:
            after = place.best_of([*added[place], *filter(None, [before])])
        if _differ(before, after):
            outdated += [before.pk] if before else []
            bests += [after] if after else []
    BestAverage.objects.filter(pk__in=outdated).delete()
    BestAverage.objects.bulk_create(bests)


def _by_place(
    players: dict[int, User], averages: Iterable[Average]
) -> defaultdict[_Place, list[Average]]:
    placed = defaultdict(list)
    for average in averages:
        for place in _places(players[average.player_id], average):
            placed[place].append(average)
    return placed


def _places(player: User, average: Average) -> Iterator[_Place]:
    for period, order in product(Period, AverageOrder):
        yield _Place(player, average.rules_key, period, period.first_day(average.day), order)


def _blanks(game: Game) -> dict[str, object]:
    return {
        "id": game.pk,
        "started_at": game.started_at,
        "player": game.player_id,
        "adopted_from": game.adopted_from,
        "rules": game.deal.rules_key,
    }


def _differ(one: Average | BestAverage | None, other: Average | BestAverage | None) -> bool:
    return (one and _contents(one)) != (other and _contents(other))


def _last_game(average: Average | BestAverage) -> str:
    return average.deals[-1][0]
