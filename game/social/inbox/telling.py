"""Puts notices in players' inboxes, and takes them out again. Each change wakes `/ws/me`."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from common.batches import BATCH_ROWS, delete_batch, take_steps
from common.sql import fetch_rows
from game.live.wakeups import announce
from game.social.inbox.kinds import Kind
from game.social.models import Notice, Stance, Tie

KEPT_FOR = timedelta(days=90)

Figure = str | int | bool | None


def inbox_topic(player_id: int) -> str:
    return f"inbox/{player_id}"


def tell(
    player_ids: Iterable[int],
    kind: Kind,
    subject: str,
    now: datetime,
    *,
    sender: User | None = None,
    figures: Mapping[str, Figure] | None = None,
    occasion: str = "",
) -> None:
    """Tells each player once for each kind, subject and occasion, however often it is called.

    It takes no lock, so it may be called under any. Whoever blocks the sender is not told.
    """
    same = {"kind": kind.code, "subject": subject, "occasion": occasion}
    players = User.objects.filter(pk__in=list(player_ids), is_active=True)
    players = players.exclude(pk__in=Notice.objects.filter(**same).values("player"))
    if sender:
        blocks = Tie.objects.filter(other=sender, stance=Stance.BLOCKING)
        players = players.exclude(pk__in=blocks.values("player"))
    notices = [
        Notice(player_id=pk, sender=sender, figures=dict(figures or {}), told_at=now, **same)
        for (pk,) in sorted(fetch_rows(players.values_list("pk")))
    ]
    Notice.objects.bulk_create(notices, BATCH_ROWS, ignore_conflicts=True)
    for notice in notices:
        announce(inbox_topic(notice.player_id))


def withdraw(kind: Kind, subject: str, player_ids: Iterable[int] | None = None) -> None:
    """For what no longer holds, such as a challenge that was taken back. By default, everyone's."""
    notices = Notice.objects.filter(kind=kind.code, subject=subject)
    _take_back(notices if player_ids is None else notices.filter(player__in=list(player_ids)))


def withdraw_about(
    kinds: Iterable[Kind], subjects: QuerySet[Any, Any], player: User | None = None
) -> None:
    """For subjects that the player may no longer see. By default, everyone's."""
    notices = Notice.objects.filter(kind__in=[kind.code for kind in kinds], subject__in=subjects)
    _take_back(notices.filter(player=player) if player else notices)


def withdraw_from(sender: User, recipient: User) -> None:
    _take_back(recipient.notices.filter(sender=sender))


def mark_read(player: User, through: int) -> None:
    """Up to the notice with that id, so that one which has only just come stays unread."""
    if player.notices.filter(unread=True, pk__lte=through).update(unread=False):
        announce(inbox_topic(player.pk))


def purge_notices(now: datetime) -> None:
    take_steps(lambda: delete_batch(Notice.objects.filter(told_at__lt=now - KEPT_FOR)))


def _take_back(notices: QuerySet[Notice]) -> None:
    for player_id in set(notices.values_list("player", flat=True)):
        announce(inbox_topic(player_id))
    notices.delete()
