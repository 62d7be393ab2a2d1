"""Takes a player's history through a merge, a ban or a deletion, in short steps.

The request itself takes the first turn, which is all that a short history needs.
"""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts.lifecycle import keepers
from accounts.locks import lock_before_games, lock_players
from accounts.models import Backlog, Fate, User
from accounts.name_columns import NAME_COLUMNS
from accounts.signals import access_revoked, backlog_left
from common import server_time
from common.batches import take_steps

WORK_OFF = "results.work_off_backlog"
STEPS_PER_TURN = 6
# A backlog that has waited this long for a step has lost its message, or its worker.
_SILENCE = timedelta(seconds=10)


def follow_change(player: User) -> None:
    """After a ban, its lifting, or a player's becoming a bot. The caller holds their lock."""
    lock_before_games([player.pk])
    for keeper in keepers():
        keeper.follow(player)
    open_backlog(player)


def retire(player: User, heir: User | None = None) -> None:
    """Shuts the player out for good, and hides them. Their rows go to the heir, or else away.

    The caller holds the locks of both.
    """
    player.is_active, player.key_digest, player.password = False, None, make_password(None)
    player.fate = Fate.MERGED if heir else Fate.DELETED
    if heir is None:
        # No player can choose such a name, and their own is free at once.
        player.username, player.email, player.unconfirmed_email = f"deleted.{player.pk}", "", ""
    erased = ["key_digest", "password", "email", "unconfirmed_email", *NAME_COLUMNS]
    player.save(update_fields=["is_active", "fate", *erased])
    access_revoked.send(User, player_id=player.pk)
    open_backlog(player, heir)


def open_backlog(player: User, heir: User | None = None) -> None:
    Backlog(player=player, heir=heir, touched_at=server_time.now()).save()
    player_id = player.pk
    # The change stands even if this fails, since the sweeper finds the row.
    transaction.on_commit(lambda: work_off(player_id), robust=True)


def work_off(player_id: int) -> None:
    """Takes a few steps, and queues the rest behind whatever wins are waiting."""
    if take_steps(lambda: take_step(player_id), STEPS_PER_TURN):
        backlog_left.send(User, player_id=player_id)


def take_step(player_id: int) -> bool:
    """Call it in a transaction. False once the backlog is gone. Safe to run twice, even at once."""
    waiting = Backlog.objects.filter(player=player_id)
    lock_players([player_id, *filter(None, waiting.values_list("heir", flat=True))])
    backlog = waiting.select_related("player", "heir").first()
    if backlog is None:
        return False
    if _work_on(backlog.player, backlog.heir):
        waiting.update(touched_at=server_time.now())
        return True
    (backlog.player if backlog.player.fate else backlog).delete()
    return False


def requeue_silent() -> None:
    silent = Backlog.objects.filter(touched_at__lte=server_time.now() - _SILENCE)
    for player_id in silent.values_list("player", flat=True):
        backlog_left.send(User, player_id=player_id)


def _work_on(player: User, heir: User | None) -> bool:
    """Stops at the first keeper who had something to do."""
    if not player.fate:
        return any(keeper.follow_step(player) for keeper in keepers())
    if heir and any(keeper.merge_step(player, heir) for keeper in keepers()):
        return True
    return any(keeper.delete_step(player) for keeper in keepers())
