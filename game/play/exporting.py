"""A player's games as their export shows them."""

from collections.abc import Iterator
from datetime import datetime

from accounts.models import User
from common.batches import in_batches
from game.play.api.presentation import ReplayJson
from game.play.api.stored_replays import READ_TOGETHER, logs_of, stored_replay_json
from game.play.deals.guarded_lists import ListGuard
from game.play.histories import in_steps
from game.play.models import Game


class ExportedGame(ReplayJson):
    """A replay, which can be imported as it is."""

    flag_reason: str | None


def exported_games(player: User, now: datetime) -> Iterator[list[ExportedGame]]:
    # A race that is still counting down has not shown its deal to anyone.
    games = player.games.filter(started_at__lte=now).select_related("deal")
    for batch in in_batches(games, ("started_at", "pk"), READ_TOGETHER):
        guard = ListGuard(batch, player, now)
        for step in in_steps(batch):
            logs = logs_of(step)
            yield [_exported(game, logs[game.pk], guard.access_to(game).guarded) for game in step]


def _exported(game: Game, log: str, guarded: bool) -> ExportedGame:
    return {**stored_replay_json(game, log, guarded), "flag_reason": game.flag_reason or None}
