"""What a moderator can do to a game."""

from django.db import transaction

from accounts.services import lock_player
from game.play.models import Game
from game.play.signals import games_amended
from game.play.store import announce_change


@transaction.atomic
def clear_flag(game: Game) -> None:
    """Lets a flagged win onto the public boards."""
    lock_player(game.player_id)
    Game.objects.filter(pk=game.pk).update(flag_reason="")
    games_amended.send(Game, player_id=game.player_id)
    announce_change(game)
