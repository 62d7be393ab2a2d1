"""The server's records. They are read from the results, so rulings and merges change them too."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from django.db.models import BigIntegerField, CharField, DateTimeField, QuerySet, Value

from common.prepared import Blank, PreparedQuery
from game.engine.variants import RULE_SETS
from game.play.terms import ON_GLOBAL_BOARDS
from leaderboards.models import NO_TIME, NOT_PRACTICE, Result


class Figure(StrEnum):
    """What a record is for. Each is a field of a result, and less is better."""

    TIME = "time_ms"
    MOVES = "moves"


class Record(NamedTuple):
    """A win that set a record, and the one that held it until then."""

    figure: Figure
    win: Result
    beaten: Result | None

    @property
    def margin(self) -> int | None:
        if self.beaten is None:
            return None
        return getattr(self.beaten, self.figure) - getattr(self.win, self.figure)


def ranked_wins(figure: Figure) -> QuerySet[Result]:
    """People's ranked wins under the blank `rules`, best first, which is an index's order."""
    return (
        Result.objects.filter(NOT_PRACTICE, rules_key=Blank("rules", CharField()))
        .filter(by_bot=Value(False), terms_key__in=ON_GLOBAL_BOARDS, **{f"{figure}__lt": NO_TIME})
        .filter(player__is_active=True, player__is_bot=False)
        .select_related("player", "game__deal")
        .order_by(figure, "finished_at")
    )


def record_holders(rules_key: str, figure: Figure) -> Iterator[Result]:
    """The win that holds the record, then the one that it beat, and so on: a query for each.

    Only people's ranked wins count, and only a strictly better one takes a record.
    """
    holder = _BEST[figure].first(rules=rules_key)
    while holder:
        yield holder
        holder = _beaten_by(holder, figure)


def record_history(rules_key: str, figure: Figure) -> list[Record]:
    """The standing record first."""
    holders = list(record_holders(rules_key, figure))
    return [Record(figure, win, beaten) for win, beaten in pairwise([*holders, None]) if win]


def newest_records(most: int) -> list[Record]:
    """Of those that stand, under any rules."""
    standing = [
        (figure, win)
        for rules_key in RULE_SETS
        for figure in Figure
        if (win := _BEST[figure].first(rules=rules_key))
    ]
    standing.sort(key=lambda record: record[1].finished_at, reverse=True)
    return [Record(figure, win, _beaten_by(win, figure)) for figure, win in standing[:most]]


def _beaten_by(holder: Result, figure: Figure) -> Result | None:
    return _BEST_BEFORE[figure].first(
        rules=holder.rules_key, before=holder.finished_at, figure=getattr(holder, figure)
    )


def _best(figure: Figure, **where: Blank) -> PreparedQuery[Result]:
    return PreparedQuery(lambda: ranked_wins(figure).filter(**where))


_BEST = {figure: _best(figure) for figure in Figure}
_BEST_BEFORE = {
    figure: _best(
        figure,
        finished_at__lt=Blank("before", DateTimeField()),
        **{f"{figure}__gt": Blank("figure", BigIntegerField())},
    )
    for figure in Figure
}
