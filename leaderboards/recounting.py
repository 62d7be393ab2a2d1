"""Derives all of a player's records from their games again, in steps. The caller holds their lock.

Their rows are cleared, and then their wins are recorded, the latest first. A win that is verified
meanwhile is recorded as usual: either it is cleared with the rest, or its result is passed over.
"""

from accounts.models import User
from common.batches import delete_batch
from game.play import histories
from leaderboards.models import PLAYERS_ROWS, Recount
from leaderboards.recording import announce_boards_of, record_wins, unrecorded_wins
from leaderboards.staleness import mark_dailies_of


def begin_recount(player: User) -> None:
    Recount(player=player).save()
    mark_dailies_of(player)
    announce_boards_of(player)


def recount_step(player: User) -> bool:
    """False if there was nothing to do."""
    recount = Recount.objects.filter(player=player).first()
    if recount is None:
        return False
    if recount.reached is None and clear_step(player):
        return True
    games = player.games.all() if player.is_active else player.games.none()
    if recount.reached:
        games = games.filter(started_at__lte=recount.reached)
    wins = list(unrecorded_wins(games).order_by("-started_at")[: histories.GAMES_PER_STEP])
    record_wins(wins)
    if len(wins) < histories.GAMES_PER_STEP:
        recount.delete()
    else:
        recount.reached = wins[-1].started_at
        recount.save()
    return bool(wins)


def clear_step(player: User) -> bool:
    """False if the player had no rows left on the boards."""
    theirs = (model._default_manager.filter(player=player) for model in PLAYERS_ROWS)
    return any(map(delete_batch, theirs))
