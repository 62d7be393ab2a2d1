"""The guard: keeps a deal that is being competed on from those who could still gain by it."""

from datetime import datetime
from itertools import pairwise

from accounts.models import User
from game.engine.board import Board
from game.engine.cards import ORDERED_DECK, Card
from game.play.ledger import Ledger
from game.play.models import Deal, Mode, Status
from game.play.refusals import GuardedError

_DAILY = "This is a daily deal. It opens to you when you have won it, or when the daily closes."
_SOLO = "You are playing this deal for a ranking. It opens to you when that game ends."

# Two shuffles of one deck share 0.7 stacked pairs on average, and 13 less than once in 10^11.
_PAIRS_BEYOND_CHANCE = 10
_POSSIBLE_PAIRS = len(ORDERED_DECK) ** 2


def guard_on(deal: Deal, viewer: User | None, now: datetime) -> str | None:
    """Why the viewer is kept from a deal, however it was named. None if they are not."""
    for guarded in Deal.objects.filter(guarded_until__gt=now):
        if _gives_away(deal, guarded) and (reason := _reason(guarded, viewer)):
            return reason
    if viewer is None:
        return None
    solos = Deal.objects.filter(
        games__player=viewer,
        games__mode=Mode.SOLO,
        games__status=Status.PLAYING,
        games__closes_at__gt=now,
    )
    return _SOLO if any(_gives_away(deal, solo) for solo in solos) else None


def guard_on_game(ledger: Ledger, viewer: User | None, now: datetime) -> str | None:
    game, deal = ledger.game, ledger.game.deal
    if game.mode == Mode.PRACTICE:
        return guard_on(deal, viewer, now)
    # The server drew this deal, so it can give away no other.
    if game.mode == Mode.SOLO:
        return _SOLO if game.belongs_to(viewer) and ledger.is_open else None
    if deal.guarded_until and now < deal.guarded_until:
        return _reason(deal, viewer)
    return None


def require_unguarded(deal: Deal, viewer: User | None, now: datetime) -> None:
    if reason := guard_on(deal, viewer, now):
        raise GuardedError(reason)


def _reason(deal: Deal, viewer: User | None) -> str | None:
    return (
        None if viewer and deal.games.filter(player=viewer, status=Status.WON).exists() else _DAILY
    )


def _gives_away(deal: Deal, guarded: Deal) -> bool:
    """True for the same shuffle under other rules, in another column order, or part played."""
    if deal.number is not None and deal.number == guarded.number:
        return True
    pairs, guarded_pairs = _stacked_pairs(deal.board), _stacked_pairs(guarded.board)
    by_chance = len(pairs) * len(guarded_pairs) / _POSSIBLE_PAIRS
    return len(pairs & guarded_pairs) >= _PAIRS_BEYOND_CHANCE + 4 * by_chance


def _stacked_pairs(board: Board) -> set[tuple[Card, Card]]:
    return {pair for pile in board.columns for pair in pairwise(pile)}
