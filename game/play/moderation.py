"""Amends games after the fact, and tells the boards and the sockets."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from accounts.services import lock_player
from game.play.models import Game, Status
from game.play.playing import resign_if_open
from game.play.signals import games_amended
from game.play.store import announce_change


def clear_flag(game: Game) -> None:
    """Lets a flagged win onto the public boards."""
    _amend(game, flag_reason="")


def remove_win(game: Game) -> None:
    """Takes a win off every board for good. Its log stays, and so does the used attempt."""
    rejection = {
        "seq": game.seq,
        "action": "",
        "reason": "removed",
        "message": "A moderator removed this win.",
    }
    _amend(
        game, status=Status.REJECTED, stars=None, time_ms=None, flag_reason="", rejection=rejection
    )


@transaction.atomic
def _amend(game: Game, **changes: Any) -> None:
    lock_player(game.player_id)
    Game.objects.filter(pk=game.pk, status=Status.WON).update(**changes)
    games_amended.send(Game, player_id=game.player_id)
    announce_change(game)


def follow_player(player: User, **_: Any) -> None:
    """Brings a player's games into line with their new name, ban or life as a bot."""
    if player.is_bot:
        player.games.exclude(flag_reason="").update(flag_reason="")
    if not player.is_active:
        for game in player.games.filter(status=Status.PLAYING, race_id__isnull=False):
            resign_if_open(game, timezone.now())  # Nobody should wait for them to finish.
    games_amended.send(Game, player_id=player.pk)
    announce_live_games(player)


def announce_live_games(player: User, **_: Any) -> None:
    for game in player.games.filter(Q(status=Status.PLAYING) | Q(closes_at__gt=timezone.now())):
        announce_change(game)
