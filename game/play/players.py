"""A guest's games join the account. A banned player's races are resigned."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import TypedDict

from django.db.models import Q

from accounts.lifecycle import MergeNote, RowKeeper
from accounts.models import User
from common import server_time
from common.batches import BATCH_ROWS, first_batch
from game.play.exporting import ExportedGame, exported_games
from game.play.histories import latest_games, live_games
from game.play.log.playing import resign_if_open
from game.play.log.store import announce_change
from game.play.merging import adopt_games, merge_notes
from game.play.models import Game, LogEntry, Status


class GamesExport(TypedDict):
    games: Iterator[list[ExportedGame]]


class Keeper(RowKeeper):
    tables = {Game: "games", LogEntry: "games"}

    def preview_merge(self, guest: User, account: User) -> list[MergeNote]:
        return merge_notes(guest, account)

    def merge(self, guest: User, account: User) -> None:
        if live := list(live_games(guest, server_time.now()).values_list("pk", flat=True)):
            adopt_games(live, account)

    def merge_step(self, guest: User, account: User) -> bool:
        if game_ids := latest_games(guest):
            adopt_games(game_ids, account)
        return bool(game_ids)

    def rename(self, player: User) -> None:
        watched = player.games.filter(Q(status=Status.PLAYING) | Q(closes_at__gt=server_time.now()))
        for game in watched.order_by("-active_at")[:BATCH_ROWS]:
            announce_change(game)

    def follow(self, player: User) -> None:
        for game in live_games(player, server_time.now()):
            if game.race_id and game.status == Status.PLAYING and not player.is_active:
                resign_if_open(game, server_time.now())  # Nobody should wait for them to finish.
            if game.flagged and player.is_bot:
                Game.objects.filter(pk=game.pk).update(flag_reason="")
            announce_change(game)

    def follow_step(self, player: User) -> bool:
        flagged = player.games.exclude(flag_reason="")
        return player.is_bot and first_batch(flagged).update(flag_reason="") > 0

    def delete(self, player: User) -> None:
        _delete(live_games(player, server_time.now()).values_list("pk", flat=True))

    def delete_step(self, player: User) -> bool:
        return _delete(latest_games(player))

    def export(self, player: User, now: datetime) -> GamesExport:
        return {"games": exported_games(player, now)}


def _delete(game_ids: Iterable[str]) -> bool:
    games = Game.objects.filter(pk__in=list(game_ids)).only("race_id")
    for game in games:
        announce_change(game)
    return games.delete()[0] > 0
