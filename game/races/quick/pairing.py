"""Who races whom, among those waiting for one kind of quick race."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from django.conf import settings

from game.races.models import Ticket

MOST_RACERS = 8
# A field that is not full waits this long for more.
GATHERING: timedelta = settings.QUEUE_GATHERING

_FIRST_RATING_GAP = 150
_GAP_PER_SECOND = 50


def fields(tickets: Sequence[Ticket], now: datetime) -> Iterator[list[Ticket]]:
    """Whoever has waited longest gets the nearest rivals, from further off the longer the wait."""
    waiting = sorted(tickets, key=lambda ticket: ticket.taken_at)
    while waiting:
        first, *others = waiting
        waited = now - first.taken_at
        reach = _FIRST_RATING_GAP + _GAP_PER_SECOND * waited.total_seconds()
        gaps = {other: abs(other.rating - first.rating) for other in others}
        near = sorted((other for other in others if gaps[other] <= reach), key=gaps.__getitem__)
        field = [first, *near[: MOST_RACERS - 1]]
        if len(field) == MOST_RACERS or (len(field) > 1 and waited >= GATHERING):
            yield field
        waiting = [other for other in others if other not in field]
