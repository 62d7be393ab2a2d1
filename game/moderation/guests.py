"""Forgets guests who looked in and never came back."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from accounts.lifecycle import keepers
from accounts.locks import lock_players_wholly
from accounts.managing import delete_player
from accounts.models import User
from accounts.visits import LONGEST_ABSENCE
from game.engine.actions import Command
from game.play.models import Game, LogEntry, Status

ONLOOKER_PATIENCE = timedelta(days=30)


def purge_guests(now: datetime) -> None:
    """Those with no move go soon, and those with no finished game once they cannot come back."""
    moved = Game.objects.filter(player=OuterRef("pk"), moves__gt=0)
    # A game that was left to run out of time was not finished.
    timed_out = LogEntry.objects.filter(
        game=OuterRef("pk"), seq=OuterRef("seq"), action=Command.TIMEOUT
    )
    finished = Game.objects.filter(
        ~Q(status=Status.PLAYING), ~Exists(timed_out), player=OuterRef("pk")
    )
    achieved = (rows for keeper in keepers() for rows in keeper.achievements())
    gone = User.objects.filter(
        *(~Exists(rows.filter(player=OuterRef("pk"))) for rows in achieved),
        ~Exists(moved) | Q(~Exists(finished), last_visit__lt=now.date() - LONGEST_ABSENCE),
        is_guest=True,
        last_visit__lt=now.date() - ONLOOKER_PATIENCE,
    )
    for guest in list(gone):
        with transaction.atomic():
            lock_players_wholly([guest.pk])
            if gone.filter(pk=guest.pk).exists():  # They may have come back this very moment.
                delete_player(guest)
