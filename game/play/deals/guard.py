"""The guard: keeps a deal that is being played for a ranking from all who could gain by it."""

from collections.abc import Collection
from datetime import datetime
from enum import IntEnum
from typing import Any, cast

from django.db import transaction
from django.db.models import BigIntegerField, DateTimeField, Exists, OuterRef, Q, QuerySet

from accounts.models import User
from common.prepared import Blank, PreparedQuery
from game.engine import likeness
from game.engine.variants import RULE_SETS
from game.live.feed import ViewerId
from game.play.log.ledger import Ledger
from game.play.log.remembered import latest_ledger
from game.play.models import Deal, Fingerprint, Game, Status
from game.play.refusals import GuardedError
from game.play.signals import seat_viewed
from game.play.terms import RANKED, TERMS, Guard, Terms

# Why an attempt was rejected, when a moderator traded it for a sight of the deal.
GIVEN_UP = "given_up"

_PURGED_TOGETHER = 25

_COUNTDOWN = "This deal opens at the race's start signal."
_PRIVATE = "This game was played in an unlisted room or a private club, and is for its members."


class Sight(IntEnum):
    """How much of a room's race, or of a tournament, a viewer is shown while it runs."""

    NOTHING = 0
    PROGRESS = 1
    BOARDS = 2


def put_under_guard(deal: Deal, terms: Terms, until: datetime | None = None) -> None:
    """Call it in the transaction that first shows the deal to anyone."""
    deal.guard, deal.guarded_until = terms.key, until
    deal.fingerprinted = True
    deal.save(update_fields=["guard", "guarded_until", "fingerprinted"])
    keys = likeness.fingerprints(deal.board)
    Fingerprint.objects.bulk_create(Fingerprint(key=key, deal=deal) for key in keys)


def guard_of(guarded: Deal) -> Guard:
    return cast(Guard, TERMS[guarded.guard].guard)


def purge_fingerprints(now: datetime) -> None:
    """Those of the deals whose guard has lifted, a few at a time so that no move waits."""
    deals = Deal.objects.filter(fingerprinted=True).values_list("pk", flat=True)
    lifted = [
        *deals.filter(guarded_until__lte=now),
        *deals.filter(~_game_is_open(), guarded_until=None),
    ]
    for first in range(0, len(lifted), _PURGED_TOGETHER):
        batch = lifted[first : first + _PURGED_TOGETHER]
        with transaction.atomic():
            Fingerprint.objects.filter(deal__in=batch).delete()
            Deal.objects.filter(pk__in=batch).update(fingerprinted=False)


def guard_on(deal: Deal, viewer: User | None, now: datetime) -> str | None:
    """Why the viewer is kept from a deal, however it was named. None if they are not."""
    for guarded in _given_away_by(deal, now):
        if reason := _reason(guarded, viewer):
            return reason
    return _own_position_reason(deal, viewer) if viewer and deal.number is None else None


def is_unrelated(deal: Deal, now: datetime) -> bool:
    """If so, it is for good: nobody has yet seen the deals that will be guarded later."""
    return deal.number is None and not _given_away_by(deal, now)


def guarded_from(viewer: User, deal: Deal, now: datetime) -> list[Deal]:
    """The guarded deals on whose account the viewer is kept from this one."""
    return [guarded for guarded in _given_away_by(deal, now) if _reason(guarded, viewer)]


def guarded_numbers(numbers: Collection[int], now: datetime) -> set[int]:
    """Those of the deals that anyone at all is kept from."""
    guarded = _guarded_at(now).filter(number__in=numbers)
    return set(filter(None, guarded.values_list("number", flat=True)))


def require_unguarded(deal: Deal, viewer: User | None, now: datetime) -> None:
    if reason := guard_on(deal, viewer, now):
        raise GuardedError(reason)


def guard_on_game(ledger: Ledger, viewer: User | None, now: datetime) -> str | None:
    game, deal = ledger.game, ledger.game.deal
    if is_outsider(game, viewer):
        return _PRIVATE
    if ledger.starts_in_ms(now):
        return _COUNTDOWN
    guard = game.terms.guard
    if guard is None:
        return guard_on(deal, viewer, now)
    # The server drew this deal, so it can give away no other.
    if not (_has_not_ended(deal, now) if deal.guarded_until else ledger.is_open):
        return None
    if game.belongs_to(viewer):
        # This is their one attempt, so there is no other win to look for.
        return None if _opens_deal(guard, ledger.status, game.rejection) else guard.reason
    return guard.reason if guard.opens_to_watchers else _reason(deal, viewer)


def is_outsider(game: Game, viewer: User | None) -> bool:
    return game.private and not game.belongs_to(viewer) and not _sight(game, viewer)


def sees_guarded_board(ledger: Ledger, viewer: User | None, now: datetime) -> bool:
    """A player sees their own cards whatever the guard says, and so may some watchers."""
    game = ledger.game
    if ledger.starts_in_ms(now):
        return False
    if game.belongs_to(viewer):
        return True
    guard = game.terms.guard
    return bool(guard and guard.opens_to_watchers) and _sight(game, viewer) == Sight.BOARDS


def kept_from(deal: Deal, viewers: Collection[ViewerId], now: datetime) -> dict[ViewerId, str]:
    """Those of the viewers who are kept from a race's deal, each with the reason."""
    return _reasons(deal, viewers) if _has_not_ended(deal, now) else {}


def _has_not_ended(deal: Deal, now: datetime) -> bool:
    return deal.guarded_until is not None and now < deal.guarded_until


def _game_is_open() -> Exists:
    its_game = Game.objects.filter(deal=OuterRef("pk"), terms_key=OuterRef("guard"))
    return Exists(its_game.filter(status=Status.PLAYING))


def _guarded_at(now: datetime | Blank) -> QuerySet[Deal]:
    return Deal.objects.filter(Q(guarded_until__gt=now) | Q(_game_is_open(), guarded_until=None))


_GUARDED_BY_NUMBER = PreparedQuery(
    lambda: _guarded_at(Blank("now", DateTimeField())).filter(
        number=Blank("number", BigIntegerField())
    ),
    most=len(RULE_SETS),
)


def _given_away_by(deal: Deal, now: datetime) -> list[Deal]:
    """The guarded deals of the same shuffle, under any rules."""
    if deal.number is not None:
        return _GUARDED_BY_NUMBER.all(now=now, number=deal.number)
    if deal.unrelated:
        return []
    board = deal.board
    shared = Fingerprint.objects.filter(key__in=likeness.fingerprints_within(board))
    # In two queries, so that no planner starts from the guarded deals.
    leads = list(shared.values_list("deal", flat=True))
    alike = _guarded_at(now).filter(pk__in=leads) if leads else ()
    return [other for other in alike if likeness.comes_from(board, other.board)]


def _reasons(guarded: Deal, viewers: Collection[ViewerId]) -> dict[ViewerId, str]:
    guard, kept = guard_of(guarded), set(viewers)
    if guard.opens_to_winners:
        attempts = guarded.games.filter(player__in=kept - {None}, terms_key=guarded.guard)
        for player_id, status, rejection in attempts.values_list("player", "status", "rejection"):
            if _opens_deal(guard, status, rejection):
                kept.discard(player_id)
    return dict.fromkeys(kept, guard.reason)


def _opens_deal(guard: Guard, status: str, rejection: dict[str, Any] | None) -> bool:
    """Whether an attempt that stands so opens its deal to its player."""
    if guard.opens_to_losers:
        return status != Status.PLAYING
    is_given_up = rejection is not None and rejection.get("reason") == GIVEN_UP
    return guard.opens_to_winners and (status == Status.WON or is_given_up)


def _reason(guarded: Deal, viewer: User | None) -> str | None:
    viewer_id = viewer.pk if viewer else None
    return _reasons(guarded, [viewer_id]).get(viewer_id)


def _own_position_reason(pasted: Deal, viewer: User) -> str | None:
    """Late in a game, too little of its deal is left to know it by."""
    ranked = viewer.games.filter(terms_key__in=RANKED, status=Status.PLAYING, moves__gt=0)
    for ledger in map(latest_ledger, ranked.values_list("pk", flat=True)):
        if likeness.is_near(pasted.board, ledger.state.board):
            return guard_of(ledger.game.deal).reason
    return None


def _sight(game: Game, viewer: User | None) -> Sight:
    answers: list[tuple[Any, Any]] = seat_viewed.send(Game, game=game, viewer=viewer)
    return Sight(max(sight for _, sight in answers))
