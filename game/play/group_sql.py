"""Writes a group of appends in two statements.

The ORM would take one for each game, and spend longer building it than the database running it.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, NamedTuple

from django.db import connection

from config.bulk_sql import execute_for_rows
from game.play.ledger import Entry, Ledger
from game.play.models import Game, Status

_NEVER = datetime.fromtimestamp(0, UTC)

_PROGRESS = ("status", "seq", "moves", "cards_home", "active_at", "runs_out_at")
_EXPECTED = ("id", "player_id", "seq", "closes_at")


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
    if len(appends) > 1 and connection.features.has_select_for_update:
        # An UPDATE locks in no set order, and could deadlock with a race being cut short.
        execute_for_rows(
            "SELECT 1 FROM play_game WHERE id IN ({rows}) ORDER BY id FOR NO KEY UPDATE",
            sorted((before.game.pk,) for before, _ in appends),
        )
    rows = [
        (
            before.game.pk,
            before.game.player_id,
            before.seq,
            before.game.closes_at or _NEVER,
            *progress_fields(after).values(),
        )
        for before, after in appends
    ]
    assignments = ", ".join(
        f"{name} = new.column{position}"
        for position, name in enumerate(_PROGRESS, start=len(_EXPECTED) + 1)
    )
    return execute_for_rows(
        f"""UPDATE play_game SET {assignments} FROM (VALUES {{rows}}) AS new
        WHERE id = new.column1 AND player_id = new.column2 AND seq = new.column3
        AND COALESCE(closes_at, %s) = new.column4 AND status = %s""",
        rows,
        _game_row_blanks(),
        last=(_NEVER, Status.PLAYING.value),
    )


def insert_entries(appends: Sequence[Append]) -> None:
    rows = [
        (after.game.pk, seq, *entry)
        for before, after in appends
        for seq, entry in enumerate(after.entries[before.seq :], start=before.seq + 1)
    ]
    columns = ("game_id", "seq", *Entry._fields)
    execute_for_rows(f"INSERT INTO play_logentry ({', '.join(columns)}) VALUES {{rows}}", rows)


@cache
def _game_row_blanks() -> list[str]:
    """PostgreSQL cannot tell the type of a NULL in VALUES."""
    types = {field.column: field.db_type(connection) for field in Game._meta.concrete_fields}
    cast = connection.vendor == "postgresql"
    return [f"%s::{types[name]}" if cast else "%s" for name in _EXPECTED + _PROGRESS]
