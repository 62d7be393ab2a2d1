"""Moves a guest's games to the account that the guest signed in to. It loses no result by that."""

from collections.abc import Iterator
from datetime import datetime

from accounts.lifecycle import MergeNote
from accounts.models import User
from common import server_time
from game.play.log.clock import ms_between
from game.play.log.playing import resign_if_open
from game.play.log.store import announce_change
from game.play.models import OPEN_ONE_AT_A_TIME, Game, Status
from game.play.signals import games_amended
from game.play.terms import PRACTICE

_WINS = (Status.VERIFYING, Status.WON)
_MESSAGES = {
    "second_attempt": "You had already played {game}. That attempt counts, and the guest's is kept "
    "as practice.",
    "attempt_replaced": "The guest's attempt at {game} counts, timed from when you first saw the "
    "deal. Your other attempt does not.",
    "second_solo": "You already have a solo game open, so the guest's {game} goes on as practice.",
}


def adopt_games(guest: User, account: User) -> list[MergeNote]:
    now = server_time.now()
    notes = [*_keep_one_open(guest, account, now), *_keep_one_attempt(guest, account, now)]
    for game in guest.games.filter(status=Status.PLAYING):
        announce_change(game)
    guest.games.filter(idempotency_key__in=account.games.values("idempotency_key")).update(
        idempotency_key=""
    )
    guest.games.update(player=account)
    games_amended.send(Game, player_id=account.pk)
    return notes


def _keep_one_open(guest: User, account: User, now: datetime) -> Iterator[MergeNote]:
    for own in list(account.games.filter(OPEN_ONE_AT_A_TIME)):
        brought = guest.games.filter(OPEN_ONE_AT_A_TIME, terms_key=own.terms_key).first()
        if brought and brought.moves and own.moves:
            _make_practice(brought)
            yield _note("second_solo", brought)
        elif brought:
            # With no move made, it is no loss.
            resign_if_open(own if brought.moves else brought, now)


def _keep_one_attempt(guest: User, account: User, now: datetime) -> Iterator[MergeNote]:
    for own in list(account.games.filter(race_id__in=guest.games.values("race_id"))):
        brought = guest.games.get(race_id=own.race_id)
        if _replaces(brought, own):
            seen_ms = max(0, ms_between(own.started_at, brought.started_at) + own.seen_before_ms)
            _add_time(brought, seen_ms)
            dropped, note = own, _note("attempt_replaced", brought)
        else:
            dropped, note = brought, _note("second_attempt", brought)
        resign_if_open(dropped, now)
        _make_practice(dropped)
        if brought.moves:
            yield note


def _replaces(brought: Game, own: Game) -> bool:
    """Never where that would undo a win, a ruling or a rated loss, or reward a second try."""
    if own.status in (*_WINS, Status.REJECTED) or own.terms.rated:
        return False
    if not own.moves:
        return brought.moves > 0
    return brought.status in _WINS and brought.started_at <= own.started_at


def _add_time(game: Game, seen_before_ms: int) -> None:
    time_ms = game.time_ms and game.time_ms + seen_before_ms
    Game.objects.filter(pk=game.pk).update(seen_before_ms=seen_before_ms, time_ms=time_ms)
    announce_change(game)


def _make_practice(game: Game) -> None:
    Game.objects.filter(pk=game.pk).update(terms_key=PRACTICE.key, race_id=None, flag_reason="")
    announce_change(game)


def _note(code: str, game: Game) -> MergeNote:
    name = f"{game.deal.get_rules_key_display()} {game.terms.name}"
    name = f"the {name} of {game.day}" if game.race_id else name
    return {"code": code, "game": game.pk, "message": _MESSAGES[code].format(game=name)}
