"""A guest's games join the account. A banned player's races are resigned."""

from collections.abc import Iterator
from datetime import datetime
from typing import TypedDict

from django.db.models import Prefetch, Q

from accounts.lifecycle import MergeNote, RowKeeper
from accounts.models import User
from common import server_time
from common.api.shapes import Moment
from game.play.api.presentation import ReplayJson, replay_json
from game.play.log.ledger import Entry, Ledger
from game.play.log.playing import resign_if_open
from game.play.log.store import announce_change
from game.play.merging import adopt_games
from game.play.models import Game, LogEntry, Status
from game.play.signals import games_amended


class ExportedGame(ReplayJson):
    """A replay, which can be imported as it is."""

    started_at: Moment
    flag_reason: str | None


class GamesExport(TypedDict):
    games: list[ExportedGame]


class Keeper(RowKeeper):
    tables = {Game: "games", LogEntry: "games"}

    def merge(self, guest: User, account: User) -> list[MergeNote]:
        return adopt_games(guest, account)

    def follow(self, player: User) -> None:
        if player.is_bot:
            player.games.exclude(flag_reason="").update(flag_reason="")
        if not player.is_active:
            for game in player.games.filter(status=Status.PLAYING, race_id__isnull=False):
                resign_if_open(game, server_time.now())  # Nobody should wait for them to finish.
        games_amended.send(Game, player_id=player.pk)
        _announce_live_games(player)

    def delete(self, player: User) -> None:
        _announce_live_games(player)

    def export(self, player: User, now: datetime) -> GamesExport:
        return {"games": list(_exported_games(player, now))}


def _announce_live_games(player: User) -> None:
    for game in player.games.filter(Q(status=Status.PLAYING) | Q(closes_at__gt=server_time.now())):
        announce_change(game)


def _exported_games(player: User, now: datetime) -> Iterator[ExportedGame]:
    # A race that is still counting down has not shown its deal to anyone.
    games = player.games.filter(started_at__lte=now).select_related("deal").order_by("started_at")
    logs = Prefetch("log", LogEntry.objects.order_by("seq"))
    for game in games.prefetch_related(logs).iterator(chunk_size=100):
        ledger = Ledger.of(game, (Entry(entry.action, entry.at_ms) for entry in game.log.all()))
        yield {
            **replay_json(ledger, player, now),
            "started_at": game.started_at.isoformat(),
            "flag_reason": game.flag_reason or None,
        }
