"""The guard: keeps a deal that is being competed on from those who could still gain by it."""

from collections.abc import Collection
from datetime import datetime
from functools import lru_cache
from itertools import pairwise

from accounts.models import User
from game.engine.board import Board
from game.engine.cards import ORDERED_DECK, Card
from game.play.ledger import Ledger
from game.play.models import RANKED_MODES, Deal, Guard, Mode, Status
from game.play.refusals import GuardedError
from game.play.store import read_ledger

_DAILY = "This is a daily deal. It opens to you when you have won it, or when the daily closes."
_RATED = "This deal is being raced for ratings. It opens to everyone when the race ends."
_COUNTDOWN = "This deal opens at the race's start signal."
_PLAYING = "You are playing this deal for a ranking. It opens to you when that game ends."

# Two shuffles of one deck share 0.7 stacked pairs on average, and 13 less than once in 10^11.
_PAIRS_BEYOND_CHANCE = 10
_POSSIBLE_PAIRS = len(ORDERED_DECK) ** 2
_SUIT_SWAPS = ("CSDH", "SCDH", "CSHD", "SCHD", "DHCS", "HDCS", "DHSC", "HDSC")

# None stands for a visitor who is nobody.
ViewerId = int | None
Pairs = frozenset[tuple[Card, Card]]


def guard_on(deal: Deal, viewer: User | None, now: datetime) -> str | None:
    """Why the viewer is kept from a deal, however it was named. None if they are not."""
    for guarded in Deal.objects.filter(guarded_until__gt=now):
        if _gives_away(deal, guarded) and (reason := _reason(guarded, viewer, now)):
            return reason
    return _PLAYING if viewer and _helps_open_game(deal, viewer, now) else None


def guard_on_game(ledger: Ledger, viewer: User | None, now: datetime) -> str | None:
    game, deal = ledger.game, ledger.game.deal
    if ledger.starts_in_ms(now):
        return _COUNTDOWN
    if game.mode == Mode.PRACTICE:
        return guard_on(deal, viewer, now)
    # The server drew this deal, so it can give away no other.
    if game.mode == Mode.SOLO:
        return _PLAYING if game.belongs_to(viewer) and ledger.is_open else None
    if game.mode == Mode.DAILY and game.belongs_to(viewer) and _is_guarded(deal, now):
        # This is their one attempt, so there is no other win to look for.
        return None if ledger.status == Status.WON else _DAILY
    return _reason(deal, viewer, now)


def require_unguarded(deal: Deal, viewer: User | None, now: datetime) -> None:
    if reason := guard_on(deal, viewer, now):
        raise GuardedError(reason)


def kept_from(deal: Deal, viewers: Collection[ViewerId], now: datetime) -> dict[ViewerId, str]:
    """Those of the viewers who are kept from a race's deal, each with the reason."""
    if not _is_guarded(deal, now):
        return {}
    if deal.guard == Guard.RATED:
        return dict.fromkeys(viewers, _RATED)
    theirs = deal.games.filter(player__in=[viewer for viewer in viewers if viewer])
    if deal.guard == Guard.DAILY:
        wins = theirs.filter(mode=Mode.DAILY, status=Status.WON)
        winners = set(wins.values_list("player", flat=True))
        return {viewer: _DAILY for viewer in viewers if viewer not in winners}
    if deal.games.filter(on_signal=True, started_at__gt=now).exists():
        return dict.fromkeys(viewers, _COUNTDOWN)
    unfinished = theirs.filter(mode=Mode.RACE, status=Status.PLAYING)
    return dict.fromkeys(unfinished.values_list("player", flat=True), _PLAYING)


def _is_guarded(deal: Deal, now: datetime) -> bool:
    return deal.guarded_until is not None and now < deal.guarded_until


def _reason(deal: Deal, viewer: User | None, now: datetime) -> str | None:
    viewer_id = viewer.pk if viewer else None
    return kept_from(deal, [viewer_id], now).get(viewer_id)


def _helps_open_game(deal: Deal, viewer: User, now: datetime) -> bool:
    ranked = viewer.games.filter(mode__in=RANKED_MODES, status=Status.PLAYING, closes_at__gt=now)
    return any(
        (game.mode == Mode.SOLO and _gives_away(deal, game.deal))
        # Late in a game, too little of its deal is left to know it by.
        or (deal.number is None and _is_near(deal.board, read_ledger(game.pk).state.board))
        for game in ranked.select_related("deal")
    )


def _gives_away(deal: Deal, guarded: Deal) -> bool:
    """True for the same shuffle under other rules, part played, or with piles or suits swapped."""
    if deal.number is not None and deal.number == guarded.number:
        return True
    return _overlap(
        *(_dealt_pairs(one.rules_key, one.number, one.layout) for one in (deal, guarded))
    )


def _is_near(board: Board, other: Board) -> bool:
    pairs, other_pairs = _stacked_pairs(board), _stacked_pairs(other)
    return pairs == other_pairs or _overlap(pairs, other_pairs)


def _overlap(pairs: Pairs, other_pairs: Pairs) -> bool:
    by_chance = len(pairs) * len(other_pairs) / _POSSIBLE_PAIRS
    shared = max(len(twin & other_pairs) for twin in _with_suits_swapped(pairs))
    return shared >= _PAIRS_BEYOND_CHANCE + 4 * by_chance


@lru_cache(maxsize=16)
def _with_suits_swapped(pairs: Pairs) -> list[Pairs]:
    """The same game in each of the eight dressings that keep the two colours apart."""
    swaps = [dict(zip("CSDH", suits, strict=True)) for suits in _SUIT_SWAPS]
    return [
        frozenset(
            (Card(under.rank, swap[under.suit]), Card(card.rank, swap[card.suit]))
            for under, card in pairs
        )
        for swap in swaps
    ]


# Every race under way is compared with every deal that is asked for.
@lru_cache(maxsize=1024)
def _dealt_pairs(rules_key: str, number: int | None, layout: str) -> Pairs:
    return _stacked_pairs(Deal(rules_key=rules_key, number=number, layout=layout).board)


def _stacked_pairs(board: Board) -> Pairs:
    return frozenset(pair for pile in board.columns for pair in pairwise(pile))
