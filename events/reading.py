"""Reads the feed from an id on, leaving out whatever is no longer public."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Q
from rest_framework import serializers

from common.api.inputs import Input
from common.prepared import PreparedQuery
from common.refusals import RefusalError
from events.models import Event, EventType, Feed
from events.presentation import event_json
from events.storing import KEPT_FOR
from game.play.models import Status
from game.play.terms import ON_GLOBAL_BOARDS

_FEED = PreparedQuery(lambda: Feed.objects.filter(pk=Feed.KEY))


class FeedQuery(Input):
    after = serializers.IntegerField(
        default=0, min_value=0, help_text="The last id that you have. 0 is the oldest event kept."
    )
    type = serializers.ListField(
        child=serializers.ChoiceField(EventType.values),
        max_length=len(EventType),
        required=False,
        help_text="Only events of this type. It can be repeated.",
    )


class Reading(NamedTuple):
    events: list[dict[str, Any]]
    # Where the next reading starts. It is past any events that this one left out.
    last_id: int
    latest_id: int

    @property
    def has_more(self) -> bool:
        return self.last_id < self.latest_id


def read_events(after: int, limit: int, types: Collection[str] = ()) -> Reading:
    latest_id = _feed().latest_id
    if after > latest_id:
        message = f"The latest event is {latest_id}. Was this server restored from a backup?"
        raise RefusalError("unknown_event", message, status=409)
    if after == latest_id:
        return Reading([], latest_id, latest_id)
    wanted = Event.objects.filter(_public(), pk__gt=after, pk__lte=latest_id)
    if types:
        wanted = wanted.filter(type__in=types)
    whole = wanted.select_related("daily", "game__deal", "game__player__backlog__heir")
    found = list(whole.order_by("pk")[: limit + 1])
    # Only now, or a purge could take events from under this reading.
    if 0 < after < _feed().purged_id:
        message = (
            f"Events are kept for {KEPT_FOR.days} days, and some after {after} are gone. "
            "Start again with after=0."
        )
        raise RefusalError("too_far_behind", message, status=410)
    last_id = found[limit - 1].pk if len(found) > limit else latest_id
    return Reading(list(map(event_json, found[:limit])), last_id, latest_id)


def _feed() -> Feed:
    return _FEED.first() or Feed()


def _public() -> Q:
    """Asks the games, since a reader would miss a result that was being counted again."""
    is_win = Q(type=EventType.WIN) & _owned(is_active=True)
    is_on_a_board = Q(game__terms_key__in=ON_GLOBAL_BOARDS) & _owned(is_active=True, is_bot=False)
    stands = Q(game__status=Status.WON, game__flag_reason="") & (is_win | is_on_a_board)
    return stands | Q(type=EventType.DAILY_CLOSED)


def _owned(**standing: bool) -> Q:
    """By such a player, or by a guest whose games are on their way to one."""
    player, heir = (
        Q(**{f"{owner}__{field}": value for field, value in standing.items()})
        for owner in ("game__player", "game__player__backlog__heir")
    )
    return player | heir
