"""Writes a group of appends in two statements.

The ORM would take one for each game, and spend longer building it than the database running it.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import connection

from game.play.log.ledger import Entry, Ledger
from game.play.log.row_sql import assignments, execute_for_rows, insert_rows
from game.play.models import Game, LogEntry, Status

_PROGRESS = ("status", "seq", "moves", "cards_home", "active_at", "runs_out_at")
_EXPECTED = ("was_id", "was_player_id", "was_seq", "was_closes_at")

_LOCK = """SELECT 1 FROM play_game, {new} WHERE id = was_id
    ORDER BY id FOR NO KEY UPDATE OF play_game"""
_ADVANCE = f"""UPDATE play_game SET {assignments(_PROGRESS)} FROM {{new}}
    WHERE id = was_id AND player_id = was_player_id AND play_game.seq = was_seq
    AND (closes_at = was_closes_at OR COALESCE(closes_at, was_closes_at) IS NULL)
    AND play_game.status = '{Status.PLAYING.value}'"""


class Append(NamedTuple):
    before: Ledger
    after: Ledger


def progress_fields(ledger: Ledger) -> dict[str, Any]:
    """The columns of a game's row that follow from its log."""
    state = ledger.state
    values = (ledger.status, ledger.seq, state.moves, state.board.cards_home)
    return dict(zip(_PROGRESS, (*values, ledger.active_at, ledger.runs_out_at), strict=True))


def advance_games(appends: Sequence[Append]) -> int:
    """Compare-and-set: moves on the games that are still as they were read, and counts them."""
    in_races = [[before.game.pk] for before, _ in appends if before.game.on_signal]
    if len(in_races) > 1 and connection.features.has_select_for_update:
        # An UPDATE locks in no set order, and could deadlock with a race being cut short.
        execute_for_rows(_LOCK, Game, ("was_id",), in_races)
    rows = [
        (
            before.game.pk,
            before.game.player_id,
            before.seq,
            before.game.closes_at,
            *progress_fields(after).values(),
        )
        for before, after in appends
    ]
    return execute_for_rows(_ADVANCE, Game, _EXPECTED + _PROGRESS, rows)


def insert_entries(appends: Sequence[Append]) -> None:
    rows = [
        (after.game.pk, seq, *entry)
        for before, after in appends
        for seq, entry in enumerate(after.entries[before.seq :], start=before.seq + 1)
    ]
    insert_rows(LogEntry, ("game_id", "seq", *Entry._fields), rows)
