"""Many replays at once, for msgspec to encode. No log is replayed: a game's row has its figures."""

from collections.abc import Sequence
from typing import cast

from django.db import connection
from msgspec import Raw

from game.play.api.presentation import ReplayJson, TimedAction, shown_replay_json
from game.play.log.ledger import Ledger
from game.play.models import Game, LogEntry

READ_TOGETHER = 100

# Entries committed since a game's row was read belong to a later moment.
_ENTRIES = f"{LogEntry._meta.db_table} WHERE game_id = game.id AND seq <= game.last_seq"
_LOG_AS_JSON = {
    "sqlite": f"""
        SELECT json_group_array(json_object('action', action, 'at_ms', at_ms))
        FROM (SELECT action, at_ms FROM {_ENTRIES} ORDER BY seq)""",
    # `json_agg` may put in line breaks.
    "postgresql": f"""
        SELECT concat('[', string_agg(
            concat('{{"action":', to_json(action), ',"at_ms":', at_ms, '}}'), ',' ORDER BY seq
        ), ']') FROM {_ENTRIES}""",
}


def logs_of(games: Sequence[Game]) -> dict[str, str]:
    """By game, as JSON. The database writes it, which needs neither objects nor the GIL."""
    if not games:
        return {}
    rows = ", ".join(["(%s, %s)"] * len(games))
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH game(id, last_seq) AS (VALUES {rows}) "
            f"SELECT id, ({_LOG_AS_JSON[connection.vendor]}) FROM game",
            [value for game in games for value in (game.pk, game.seq)],
        )
        return dict(cursor.fetchall())


def stored_replay_json(game: Game, log: str, guarded: bool) -> ReplayJson:
    """For a viewer whom the guard lets see the cards."""
    return {
        **shown_replay_json(Ledger.of(game, ()), guarded),
        "moves": game.moves,
        "actions": cast(list[TimedAction], Raw(log)),
    }
