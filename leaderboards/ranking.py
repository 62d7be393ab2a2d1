"""One total order over some rows, shared by the pages of a board and by each player's rank."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from django.core import signing
from django.db.models import Model, Q, QuerySet

from accounts.models import User
from game.play.refusals import RefusalError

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
        records, last_rank = self.records, 0
        if cursor:
            last_rank, *key = self._read_cursor(cursor)
            records = records.filter(self._beyond(key, ahead=False))
        found = list(records.select_related("player").order_by(*self._fields)[: limit + 1])
        rows = [self._row(record, rank) for rank, record in enumerate(found[:limit], last_rank + 1)]
        if len(found) <= limit:
            return Page(rows, None)
        position = [last_rank + limit, *map(str, self._key(found[limit - 1]))]
        return Page(rows, self._signer.sign_object(position, compress=True))

    def row_of(self, player: User | None) -> Row | None:
        record = (
            self.records.filter(player=player).select_related("player").first() if player else None
        )
        if record is None:
            return None
        ahead = self.records.filter(self._beyond(self._key(record), ahead=True)).count()
        return self._row(record, ahead + 1)

    @property
    def _fields(self) -> list[str]:
        return [*self.order, "player_id"]

    @property
    def _signer(self) -> signing.Signer:
        return signing.Signer(salt=f"cursor:{self.records.model.__name__}:{self.order}")

    def _read_cursor(self, cursor: str) -> list[Any]:
        try:
            return self._signer.unsign_object(cursor)
        except signing.BadSignature:
            raise RefusalError("bad_cursor", "That cursor is not from this board.") from None

    def _key(self, record: Record) -> list[Any]:
        return [getattr(record, field.lstrip("-")) for field in self._fields]

    def _beyond(self, key: Sequence[Any], ahead: bool) -> Q:
        """The rows strictly ahead of, or behind, the one with this key."""
        condition = None
        for field, value in reversed(list(zip(self._fields, key, strict=True))):
            name = field.lstrip("-")
            side = "lt" if ahead != field.startswith("-") else "gt"
            strictly = Q(**{f"{name}__{side}": value})
            # Nested this way, the first field bounds a range of the index.
            level = Q(**{f"{name}__{side}e": value})
            condition = strictly if condition is None else level & (strictly | condition)
        return condition or Q()

    def _row(self, record: Any, rank: int) -> Row:
        return {"rank": rank, "username": record.player.username, **self.figures(record)}
