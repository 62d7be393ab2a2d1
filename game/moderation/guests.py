"""Forgets guests who looked in and never came back."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from accounts.managing import delete_player
from accounts.models import User
from accounts.services import lock_player
from game.engine.actions import Command
from game.play.models import Game, LogEntry, Status
from game.races.models import Member

GUEST_PATIENCE = timedelta(days=30)


def purge_guests(now: datetime) -> None:
    """A game that was left to run out of time was not finished."""
    long_ago = now - GUEST_PATIENCE
    timed_out = LogEntry.objects.filter(
        game=OuterRef("pk"), seq=OuterRef("seq"), action=Command.TIMEOUT
    )
    finished = ~Q(status=Status.PLAYING) & ~Exists(timed_out)
    worth_keeping = Game.objects.filter(finished | Q(active_at__gt=long_ago), player=OuterRef("pk"))
    in_a_room = Member.objects.filter(player=OuterRef("pk"), seen_at__gt=long_ago)
    gone = User.objects.filter(
        ~Exists(worth_keeping), ~Exists(in_a_room), is_guest=True, date_joined__lt=long_ago
    )
    for guest in list(gone):
        with transaction.atomic():
            lock_player(guest.pk)
            if gone.filter(pk=guest.pk).exists():  # They may have come back this very moment.
                delete_player(guest)
