"""Players' locks, which make changes to one player's rows take turns until the transaction ends.

Locks are taken in this order, and within each kind by primary key: rooms, clubs, players, races,
tournaments, games, ladders, puzzles, and the feed of events.
"""

from collections.abc import Collection

from django.db.models import BigIntegerField

from accounts.lifecycle import keepers
from accounts.models import User
from common.prepared import Blank, PreparedQuery
from common.refusals import RefusalError
from common.sql import fetch_rows

_LOCK = PreparedQuery(
    lambda: User.objects.select_for_update(no_key=True).filter(
        pk=Blank("id", BigIntegerField()), fate=None
    )
)


class NotAuthenticatedError(RefusalError):
    def __init__(self, message: str) -> None:
        super().__init__("authentication_failed", message, status=401)


def lock_player(player_id: int) -> User:
    """Whatever makes a row for a player calls this first, as they may just have been merged."""
    player = _LOCK.first(id=player_id)
    if player is None:
        raise NotAuthenticatedError("This player has just signed in to an account, or is deleted.")
    return player


def lock_players(player_ids: Collection[int]) -> dict[int, User]:
    """Those of them who still exist."""
    players = User.objects.select_for_update(no_key=True).filter(pk__in=player_ids)
    return {player.pk: player for player in players.order_by("pk")}


def lock_player_ids(player_ids: Collection[int]) -> list[int]:
    """As `lock_players`, for many of whom only the ids are needed."""
    players = User.objects.select_for_update(no_key=True).filter(pk__in=player_ids)
    return [pk for (pk,) in fetch_rows(players.order_by("pk").values_list("pk"))]


def lock_players_wholly(player_ids: Collection[int]) -> dict[int, User]:
    """For a merge or a deletion, which reaches every row. Those who have not had one already."""
    for keeper in keepers():
        keeper.lock_ahead(player_ids)
    players = lock_players(player_ids)
    lock_before_games(player_ids)
    return {pk: player for pk, player in players.items() if not player.fate}


def lock_before_games(player_ids: Collection[int]) -> None:
    for keeper in keepers():
        keeper.lock_before_games(player_ids)
