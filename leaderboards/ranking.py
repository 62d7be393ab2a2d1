"""One total order over some rows, shared by the pages of a board and by each player's rank."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import F, Model, QuerySet

from accounts.models import User
from common.api.pagination import Cursors, beyond, key_of

Record = TypeVar("Record", bound=Model)
Row = dict[str, Any]


class Page(NamedTuple):
    rows: list[Row]
    next_cursor: str | None


@dataclass(frozen=True)
class Ranking(Generic[Record]):
    """`records` has a `player`, once each. `order` is as for `order_by`; the player breaks ties."""

    records: QuerySet[Record]
    order: Sequence[str]
    figures: Callable[[Record], Row]

    def page(self, limit: int, cursor: str | None = None) -> Page:
        records, last_rank = self._named, 0
        cursors = Cursors(records.model, self._fields)
        if cursor:
            rank, *key = cursors.read(cursor)
            records, last_rank = records.filter(beyond(self._fields, key)), int(rank)
        found = list(records.order_by(*self._fields)[: limit + 1])
        rows = [self._row(record, rank) for rank, record in enumerate(found[:limit], last_rank + 1)]
        if len(found) <= limit:
            return Page(rows, None)
        last_key = key_of(found[limit - 1], self._fields)
        return Page(rows, cursors.write([last_rank + limit, *last_key]))

    def row_of(self, player: User | None) -> Row | None:
        record = self._named.filter(player=player).first() if player else None
        if record is None:
            return None
        ahead = beyond(self._fields, key_of(record, self._fields), ahead=True)
        return self._row(record, self.records.filter(ahead).count() + 1)

    @property
    def _named(self) -> QuerySet[Any]:
        return self.records.annotate(username=F("player__username"))

    @property
    def _fields(self) -> list[str]:
        return [*self.order, "player_id"]

    def _row(self, record: Any, rank: int) -> Row:
        return {"rank": rank, "username": record.username, **self.figures(record)}
