"""Many games at once. No log is replayed: a game's row has its figures."""

from collections import defaultdict
from collections.abc import Sequence

from common.sql import fetch_rows
from game.play.api.presentation import ReplayJson, TimedAction, shown_replay_json
from game.play.log.ledger import Ledger
from game.play.models import Game, LogEntry

READ_TOGETHER = 100


def logs_of(games: Sequence[Game]) -> dict[str, list[TimedAction]]:
    logs: dict[str, list[TimedAction]] = defaultdict(list)
    entries = LogEntry.objects.filter(game__in=[game.pk for game in games])
    rows = fetch_rows(entries.values_list("game", "seq", "action", "at_ms"))
    for game_id, _, action, at_ms in sorted(rows):
        logs[game_id].append({"action": action, "at_ms": at_ms})
    return logs


def stored_replay_json(game: Game, log: list[TimedAction], guarded: bool) -> ReplayJson:
    """For a viewer whom the guard lets see the cards."""
    return {
        **shown_replay_json(Ledger.of(game, ()), guarded),
        "moves": game.moves,
        # Entries committed since the row was read belong to a later moment.
        "actions": log[: game.seq],
    }
