"""Moves a guest's games to the account that the guest signed in to."""

from typing import Any

from django.utils import timezone

from accounts.models import User
from game.play.models import Game, Mode, Status
from game.play.playing import resign_if_open
from game.play.signals import games_amended
from game.play.store import announce_change


def adopt_games(guest: User, account: User, **_: Any) -> None:
    now = timezone.now()
    both = Game.objects.filter(player__in=(guest, account))

    for older in both.filter(mode=Mode.SOLO, status=Status.PLAYING).order_by("-started_at")[1:]:
        resign_if_open(older, now)

    # Of two attempts at one race, the one begun first counts. The other is kept as practice.
    shared_races = account.games.filter(race_id__in=guest.games.values("race_id"))
    for race_id in list(shared_races.values_list("race_id", flat=True)):
        # Racers who start on one signal begin together, and then the better game counts.
        later = both.filter(race_id=race_id).latest("started_at", "-cards_home", "active_at")
        resign_if_open(later, now)
        both.filter(pk=later.pk).update(mode=Mode.PRACTICE, race_id=None, flag_reason="")
        announce_change(later)

    for game in guest.games.filter(status=Status.PLAYING):
        announce_change(game)
    guest.games.filter(idempotency_key__in=account.games.values("idempotency_key")).update(
        idempotency_key=""
    )
    guest.games.update(player=account)
    games_amended.send(Game, player_id=account.pk)
