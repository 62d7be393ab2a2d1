"""Amends games after the fact, and tells the boards and the sockets."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q

from accounts.locks import lock_player
from game.play.deals.guard import GIVEN_UP
from game.play.log.playing import resign_if_open
from game.play.log.store import announce_change, read_ledger
from game.play.models import Game, Status
from game.play.signals import win_ruled_on
from game.play.verification.judging import findings_of

_REMOVED = "removed"
_WON = Q(status=Status.WON)


def clear_win(game: Game) -> None:
    """Lets a win onto the public boards. One that was removed is scored from its log again."""
    if game.status == Status.WON:
        _amend(game, _WON, flag_reason="")
    else:
        restored = {"rejection": None} | findings_of(read_ledger(game.pk))
        _amend(game, Q(rejection__reason=_REMOVED), **restored)


def remove_win(game: Game) -> None:
    """Takes a win off every board. Its log stays, and so does the used attempt."""
    rejected = _rejected(game, _REMOVED, "A moderator removed this win.")
    _amend(game, _WON, stars=None, time_ms=None, flag_reason="", **rejected)


@transaction.atomic
def give_up(attempt: Game, now: datetime) -> bool:
    """Trades an attempt for a sight of its deal. False if it had already ended in a win.

    It is rejected, and not merely lost, so that no guest's attempt can take its place.
    """
    lock_player(attempt.player_id)
    resign_if_open(attempt, now)
    attempt.refresh_from_db()
    rejected = _rejected(attempt, GIVEN_UP, "This attempt was given up, to judge a case.")
    announce_change(attempt)
    return bool(Game.objects.filter(pk=attempt.pk, status=Status.LOST).update(**rejected))


def _rejected(game: Game, reason: str, message: str) -> dict[str, Any]:
    rejection = {"seq": game.seq, "action": "", "reason": reason, "message": message}
    return {"status": Status.REJECTED, "rejection": rejection}


@transaction.atomic
def _amend(game: Game, provided: Q, **changes: Any) -> None:
    lock_player(game.player_id)
    Game.objects.filter(provided, pk=game.pk).update(**changes)
    win_ruled_on.send(Game, game=game)
    announce_change(game)
