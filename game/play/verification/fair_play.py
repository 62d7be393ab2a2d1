"""Signs that a legal win was not a person's. A flagged win waits for a moderator."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings

from game.play.log.ledger import Ledger
from game.play.models import Game
from game.play.signals import wins_examined

LEAST_MS_PER_MOVE: int = settings.LEAST_MS_PER_MOVE
LEAST_WIN_MS = 40 * LEAST_MS_PER_MOVE


def flag_reasons(wins: Iterable[Ledger]) -> dict[str, str]:
    """By game id, why each ranked win is held back from the public boards, or nothing."""
    ranked = [win for win in wins if win.game.terms.ranked]
    found: list[Any] = [{win.game.pk: _speed_reason(win) for win in ranked}]
    found += [reasons for _, reasons in wins_examined.send(Game, wins=ranked)]
    # A bot is examined too, so that copies of its play are noticed. But programs are fast, and
    # two runs of one agree.
    return {
        win.game.pk: " ".join(filter(None, (one.get(win.game.pk, "") for one in found)))
        for win in ranked
        if not win.game.player.is_bot
    }


def _speed_reason(win: Ledger) -> str:
    if not win.game.is_timed:
        return ""
    # Pauses count: moves made with no connection arrive along with the `resume` before them.
    time_ms, moves = win.clock.last_action_ms, win.state.table_moves
    if time_ms < LEAST_WIN_MS:
        return f"Won in under {LEAST_WIN_MS / 1000:g} seconds."
    if time_ms < LEAST_MS_PER_MOVE * moves:
        return (
            f"{moves} moves at {time_ms // moves} ms each. "
            f"Faster than {LEAST_MS_PER_MOVE} ms a move is held for review."
        )
    return ""
