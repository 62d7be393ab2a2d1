"""Reads and changes many rows a few at a time, so that nobody else waits for them."""

import itertools
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Model, QuerySet

from common.api.pagination import beyond, key_of

Row = TypeVar("Row", bound=Model)
Shown = TypeVar("Shown")

# For plain rows, with nothing that hangs from them.
BATCH_ROWS = 250
# Lets in whoever was waiting for the caller's last transaction, or its last step.
_YIELD_SECONDS = 0.005
_LONGEST_REST_SECONDS = 0.05
# Two jobs that each rested half of the time could still leave a move no gap.
_stepping = threading.RLock()


def in_batches(rows: QuerySet[Row], order: Sequence[str], size: int = 0) -> Iterator[list[Row]]:
    """Holds no cursor or transaction in between. `order` must leave no two rows level."""
    remaining, size = rows, size or BATCH_ROWS
    while batch := list(remaining.order_by(*order)[:size]):
        yield batch
        if len(batch) < size:
            return
        remaining = rows.filter(beyond(order, key_of(batch[-1], order)))


def shown_in_batches(
    rows: QuerySet[Row], order: Sequence[str], show: Callable[[Row], Shown]
) -> Iterator[list[Shown]]:
    return (list(map(show, batch)) for batch in in_batches(rows, order))


def first_batch(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Some of the rows, to update or delete."""
    keys = list(rows.values_list("pk", flat=True)[:BATCH_ROWS])
    return rows.model._default_manager.filter(pk__in=keys)


def delete_batch(rows: QuerySet[Any]) -> bool:
    """False if there were none."""
    return bool(first_batch(rows).delete()[0])


def take_steps(step: Callable[[], bool], most: int | None = None) -> bool:
    """Repeats a step, each in a transaction, until it returns False. True if `most` came first.

    In between, others get SQLite's one write lock, and the interpreter, for as long as it had them.
    """
    for _ in itertools.count() if most is None else range(most):
        time.sleep(_YIELD_SECONDS)
        with _stepping:
            began = time.monotonic()
            with transaction.atomic():
                has_more = step()
            time.sleep(min(time.monotonic() - began, _LONGEST_REST_SECONDS))
        if not has_more:
            return False
    return True
