"""Signs that a legal win was not a person's. A flagged win waits for a moderator."""

from game.play.ledger import Ledger
from game.play.models import RANKED_MODES, Game
from game.play.signals import win_examined

LEAST_WIN_MS = 10_000
LEAST_MS_PER_MOVE = 250


def flag_reason(win: Ledger) -> str:
    """Why the win is held back from the public boards, or nothing."""
    if win.game.mode not in RANKED_MODES:
        return ""
    reasons = [_speed_reason(win), *(reason for _, reason in win_examined.send(Game, win=win))]
    # A bot is examined too, so that copies of its play are noticed. But programs are fast, and
    # two runs of one agree.
    return "" if win.game.player.is_bot else " ".join(filter(None, reasons))


def _speed_reason(win: Ledger) -> str:
    time_ms, moves = win.clock.last_reading, win.state.table_moves
    if time_ms < LEAST_WIN_MS:
        return f"Won in under {LEAST_WIN_MS // 1000} seconds."
    if time_ms < LEAST_MS_PER_MOVE * moves:
        return (
            f"{moves} moves at {time_ms // moves} ms each. "
            f"Faster than {LEAST_MS_PER_MOVE} ms a move is held for review."
        )
    return ""
