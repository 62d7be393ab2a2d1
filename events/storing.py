"""Adds events at one end of the feed, and drops them at the other."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from itertools import takewhile

from common import server_time
from common.batches import BATCH_ROWS, take_steps
from common.prepared import PreparedQuery
from events.models import Event, Feed
from game.live.wakeups import announce

TOPIC = "events"
KEPT_FOR = timedelta(days=30)

_LOCK = PreparedQuery(lambda: Feed.objects.select_for_update(no_key=True).filter(pk=Feed.KEY))


def publish(find: Callable[[], Iterable[Event]]) -> bool:
    """Call it last in a transaction: other writers of events wait from here until that commits.

    `find` runs when its turn has come, and so sees all that they did. False if it found none.
    """
    feed = _lock_feed()
    if events := list(find()):
        now = server_time.now()
        for number, event in enumerate(events, start=feed.latest_id + 1):
            event.id, event.at = number, now
        Event.objects.bulk_create(events)
        Feed.objects.update(latest_id=events[-1].id)
        announce(TOPIC)
    return bool(events)


def purge_events(now: datetime) -> None:
    take_steps(lambda: _purge_step(now - KEPT_FOR))


def _purge_step(before: datetime) -> bool:
    oldest = Event.objects.order_by("pk").only("at")[:BATCH_ROWS]
    lapsed = list(takewhile(lambda event: event.at < before, oldest))
    if lapsed:
        Event.objects.filter(pk__lte=lapsed[-1].pk).delete()
        Feed.objects.filter(purged_id__lt=lapsed[-1].pk).update(purged_id=lapsed[-1].pk)
    return bool(lapsed)


def _lock_feed() -> Feed:
    while (feed := _LOCK.first()) is None:
        Feed.objects.get_or_create(pk=Feed.KEY)
    return feed
