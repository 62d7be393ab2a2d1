"""Moves a guest's games to the account that the guest signed in to. It loses no result by that."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.lifecycle import MergeNote
from accounts.models import User
from common import server_time
from common.batches import in_batches
from game.play.log.clock import ms_between
from game.play.log.playing import resign_if_open
from game.play.log.store import announce_change
from game.play.models import OPEN_ONE_AT_A_TIME, Game, Status
from game.play.signals import games_adopted
from game.play.terms import PRACTICE

_WINS = (Status.VERIFYING, Status.WON)
_MESSAGES = {
    "second_attempt": "You had already played {game}. That attempt counts, and the guest's is kept "
    "as practice.",
    "attempt_replaced": "The guest's attempt at {game} counts, timed from when you first saw the "
    "deal. Your other attempt does not.",
    "second_solo": "You already have a solo game open, so the guest's {game} goes on as practice.",
}


class _Clash(NamedTuple):
    """Two games of which one player can have only one: open solos, or attempts at one race."""

    own: Game
    brought: Game

    @property
    def code(self) -> str | None:
        """What the player is told. With no move made, there is no loss to tell of."""
        if not self.brought.moves:
            return None
        if self.brought.race_id:
            return "attempt_replaced" if _replaces(self.brought, self.own) else "second_attempt"
        return "second_solo" if self.own.moves else None


def merge_notes(guest: User, account: User) -> list[MergeNote]:
    clashes = _clashes(guest.games.all(), account)
    return [_note(clash.code, clash.brought) for clash in clashes if clash.code]


def adopt_games(game_ids: Collection[str], account: User) -> None:
    """Takes some of a guest's games, with whatever settling that needs."""
    games, now = Game.objects.filter(pk__in=game_ids), server_time.now()
    for clash in _clashes(games, account):
        (_keep_one_attempt if clash.brought.race_id else _keep_one_open)(clash, now)
    for game in games.filter(status=Status.PLAYING):
        announce_change(game)
    # Written as the index's own condition is, or SQLite would not use it.
    keyed = account.games.filter(~Q(idempotency_key=""))
    taken = Exists(keyed.filter(idempotency_key=OuterRef("idempotency_key")))
    games.exclude(idempotency_key="").filter(taken).update(idempotency_key="")
    games.update(player=account, adopted_from=F("player"))
    games_adopted.send(Game, game_ids=game_ids)


def _clashes(games: QuerySet[Game], account: User) -> Iterator[_Clash]:
    for brought in list(games.filter(OPEN_ONE_AT_A_TIME)):
        if own := account.games.filter(OPEN_ONE_AT_A_TIME, terms_key=brought.terms_key).first():
            yield _Clash(own, brought)
    rival = account.games.filter(race_id=OuterRef("race_id"))
    doubled = games.filter(Exists(rival), race_id__isnull=False).select_related("deal")
    for batch in in_batches(doubled, ("started_at", "pk")):
        attempts = account.games.filter(race_id__in=[game.race_id for game in batch])
        by_race = {game.race_id: game for game in attempts}
        yield from (
            _Clash(by_race[game.race_id], game) for game in batch if game.race_id in by_race
        )


def _keep_one_open(clash: _Clash, now: datetime) -> None:
    own, brought = clash
    if clash.code:
        make_practice(brought)
    else:
        resign_if_open(own if brought.moves else brought, now)


def _keep_one_attempt(clash: _Clash, now: datetime) -> None:
    own, brought = clash
    dropped = brought
    if _replaces(brought, own):
        seen_ms = max(0, ms_between(own.started_at, brought.started_at) + own.seen_before_ms)
        _add_time(brought, seen_ms)
        dropped = own
    if dropped.status == Status.PLAYING:
        resign_if_open(dropped, now)
    make_practice(dropped)


def _replaces(brought: Game, own: Game) -> bool:
    """Never where that would undo a win, a ruling or a rated loss, or reward a second try."""
    if own.status in (*_WINS, Status.REJECTED) or own.terms.rated:
        return False
    guard = own.terms.guard
    if guard and guard.opens_to_losers and own.status == Status.LOST:
        return False  # That loss opened the deal, and its solution, to the account.
    if not own.moves:
        return brought.moves > 0
    return brought.status in _WINS and brought.started_at <= own.started_at


def _add_time(game: Game, seen_before_ms: int) -> None:
    time_ms = game.time_ms and game.time_ms + seen_before_ms
    Game.objects.filter(pk=game.pk).update(seen_before_ms=seen_before_ms, time_ms=time_ms)
    announce_change(game)


def make_practice(game: Game) -> None:
    Game.objects.filter(pk=game.pk).update(terms_key=PRACTICE.key, race_id=None, flag_reason="")
    announce_change(game)


def _note(code: str, game: Game) -> MergeNote:
    name = f"{game.deal.get_rules_key_display()} {game.terms.name}"
    name = f"the {name} of {game.day}" if game.race_id else name
    return {"code": code, "game": game.pk, "message": _MESSAGES[code].format(game=name)}
