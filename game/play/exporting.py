"""A player's games as their export shows them. No log is replayed: a game's row has its figures."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from accounts.models import User
from common.api.shapes import Moment
from common.batches import in_batches
from common.sql import fetch_rows
from game.play.api.presentation import ReplayJson, TimedAction, shown_replay_json
from game.play.deals.guard import guard_on_game, guarded_numbers
from game.play.histories import in_steps
from game.play.log.ledger import Ledger
from game.play.models import Game, LogEntry

_READ_TOGETHER = 100


class ExportedGame(ReplayJson):
    """A replay, which can be imported as it is."""

    started_at: Moment
    flag_reason: str | None


def exported_games(player: User, now: datetime) -> Iterator[list[ExportedGame]]:
    # A race that is still counting down has not shown its deal to anyone.
    games = player.games.filter(started_at__lte=now).select_related("deal")
    for batch in in_batches(games, ("started_at", "pk"), _READ_TOGETHER):
        in_play = guarded_numbers({game.deal.number for game in batch if game.deal.number}, now)
        for step in in_steps(batch):
            logs = _logs_of(step)
            yield [_exported(game, logs[game.pk], in_play, now) for game in step]


def _logs_of(games: Sequence[Game]) -> dict[str, list[TimedAction]]:
    logs: dict[str, list[TimedAction]] = defaultdict(list)
    entries = LogEntry.objects.filter(game__in=[game.pk for game in games])
    rows = fetch_rows(entries.values_list("game", "seq", "action", "at_ms"))
    for game_id, _, action, at_ms in sorted(rows):
        logs[game_id].append({"action": action, "at_ms": at_ms})
    return logs


def _exported(game: Game, log: list[TimedAction], in_play: set[int], now: datetime) -> ExportedGame:
    dealt = Ledger.of(game, ())
    # All that the guard hides of one's own game is the number of its deal.
    guarded = game.deal.number in in_play and guard_on_game(dealt, game.player, now) is not None
    return {
        **shown_replay_json(dealt, guarded),
        "moves": game.moves,
        # Entries committed since the row was read belong to a later moment.
        "actions": log[: game.seq],
        "started_at": game.started_at.isoformat(),
        "flag_reason": game.flag_reason or None,
    }
