"""One total order over some rows, shared by the pages of a board and by each player's rank."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import F, Model, QuerySet, Window
from django.db.models.functions import RowNumber

from accounts.models import User
from common.api.pagination import Cursors, beyond, key_of
from common.batches import in_batches
from common.refusals import RefusalError
from common.sql import fetch_rows
from game.races.core.crowds import kept_for_a_crowd
from game.social.groups import Group

Record = TypeVar("Record", bound=Model)
Row = dict[str, Any]

ROWS_PER_BATCH = 100

_BEFORE, _AFTER = "before", "after"


class Page(NamedTuple):
    rows: list[Row]
    next_cursor: str | None = None
    previous_cursor: str | None = None


@dataclass(frozen=True)
class Ranking(Generic[Record]):
    """`records` has a `player`, once each. `order` is as for `order_by`; the player breaks ties."""

    # The same for the same records, in any order.
    name: str
    records: QuerySet[Record]
    order: Sequence[str]
    figures: Callable[[Record], Row]
    # Those that it has been narrowed to.
    groups: tuple[Group, ...] = ()

    def within(self, group: Group) -> "Ranking[Record]":
        """The same order, with ranks counted among the group alone."""
        records = self.records.filter(player__in=group.player_ids)
        name = f"{self.name}/{group.key}"
        return replace(self, name=name, records=records, groups=(*self.groups, group))

    def page(self, limit: int, cursor: str | None = None) -> Page:
        if not cursor:
            return self._page(self._following(None, limit + 1), limit, first_rank=1)
        side, *key = self._cursors.read(cursor)
        if side == _AFTER:
            found = self._following(key, limit + 1)
        else:
            found = self._preceding(key, limit)
            if len(found) < limit:
                return self.page(limit)
            found += self._following(self._key(found[-1]), 1)
        # Counted anew, since others may have come ahead since the cursor was made.
        return self._page(found, limit, self._rank(found[0])) if found else Page([])

    def page_around(self, player: User, limit: int) -> Page:
        record = self._named.filter(player=player).first()
        if record is None:
            message = f"{player.username} is not on this board."
            raise RefusalError("not_on_board", message, status=404)
        key = self._key(record)
        ahead, behind = self._preceding(key, limit - 1), self._following(key, limit)
        # Near the end of the board, more of those ahead fill the page.
        wanted = max((limit - 1) // 2, limit - 1 - len(behind))
        ahead = ahead[max(len(ahead) - wanted, 0) :]
        found = [*ahead, record, *behind]
        return self._page(found, limit, self._rank(record) - len(ahead))

    def row_of(self, player: User | None, at_hand: Sequence[Row] = ()) -> Row | None:
        if player is None:
            return None
        if listed := next((row for row in at_hand if row["player"] == player.public_id), None):
            return listed
        record = self._named.filter(player=player).first()
        return record and self._row(record, self._rank(record))

    def total(self, *seen: Row | None) -> int:
        """A large board's may be a few seconds old, but is never below a rank that was seen."""
        counted = kept_for_a_crowd(f"total/{self.name}", self.records.count, int)
        return max([counted, *(row["rank"] for row in seen if row)])

    def ranks(self) -> dict[int, int]:
        """Everyone's, by player."""
        ranked = self.records.annotate(place=Window(RowNumber(), order_by=self._fields))
        return dict(fetch_rows(ranked.values_list("player", "place")))

    def in_batches(self) -> Iterator[list[Row]]:
        done = 0
        for batch in in_batches(self._named, self._fields, ROWS_PER_BATCH):
            yield [self._row(record, rank) for rank, record in enumerate(batch, done + 1)]
            done += len(batch)

    def _page(self, found: list[Record], limit: int, first_rank: int) -> Page:
        """`found` has one more than the limit, if there is a next page."""
        shown = found[:limit]
        return Page(
            [self._row(record, rank) for rank, record in enumerate(shown, first_rank)],
            self._cursors.write([_AFTER, *self._key(shown[-1])]) if len(found) > limit else None,
            self._cursors.write([_BEFORE, *self._key(shown[0])]) if first_rank > 1 else None,
        )

    def _following(self, key: Sequence[Any] | None, most: int) -> list[Record]:
        records = self._named.filter(beyond(self._fields, key)) if key else self._named
        return list(records.order_by(*self._fields)[:most])

    def _preceding(self, key: Sequence[Any], most: int) -> list[Record]:
        ahead = self._named.filter(beyond(self._fields, key, ahead=True))
        return list(ahead.order_by(*self._fields).reverse()[:most])[::-1]

    def _rank(self, record: Record) -> int:
        return self.records.filter(beyond(self._fields, self._key(record), ahead=True)).count() + 1

    def _key(self, record: Record) -> list[Any]:
        return key_of(record, self._fields)

    @property
    def _cursors(self) -> Cursors:
        return Cursors(self.records.model, ["side", *self._fields])

    @property
    def _named(self) -> QuerySet[Any]:
        return self.records.annotate(
            username=F("player__username"), public_id=F("player__public_id")
        )

    @property
    def _fields(self) -> list[str]:
        return [*self.order, "player_id"]

    def _row(self, record: Any, rank: int) -> Row:
        named = {"rank": rank, "player": record.public_id, "username": record.username}
        return named | self.figures(record)
