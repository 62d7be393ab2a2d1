"""Every way in which a game begins."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import BigIntegerField, CharField

from accounts.models import User
from accounts.services import lock_player
from config.prepared import Blank, PreparedQuery
from game.engine.actions import Command
from game.engine.rules import Rules
from game.play.clock import MILLISECOND
from game.play.deals import after_drawing, stored_deal, take_proven_deal
from game.play.group_sql import progress_fields
from game.play.guard import require_unguarded
from game.play.jobs import enqueue_verification
from game.play.ledger import Entry, Ledger
from game.play.models import Deal, Game, LogEntry, Mode, Status
from game.play.playing import own_ledger, resign_if_open
from game.play.refusals import RefusalError, UnavailableError
from game.play.store import announce_change, log_rows

SOLO_LIFETIME = timedelta(hours=24)
# Submissions that no worker has judged yet.
MOST_WAITING = 500

_ENDINGS = (Command.RESIGN, Command.TIMEOUT)
_ATTEMPT = PreparedQuery(
    lambda: Game.objects.filter(
        player=Blank("player", BigIntegerField()), race_id=Blank("race", CharField())
    )
)


class Order(NamedTuple):
    """What every request for a game has in common."""

    player: User
    now: datetime
    # Repeating a request with the same key gives the same game.
    idempotency_key: str = ""
    time_limit_ms: int | None = None


class Started(NamedTuple):
    game: Game
    created: bool


def already_started(order: Order, race_id: str | None = None) -> Started | None:
    game = _ATTEMPT.first(player=order.player.pk, race=race_id) if race_id else None
    if game is None and order.idempotency_key:
        game = order.player.games.filter(idempotency_key=order.idempotency_key).first()
    return Started(game, created=False) if game else None


def start_solo(order: Order, rules: Rules) -> Started:
    return already_started(order) or _begin_drawn(order, rules, Mode.SOLO)


def start_drawn_practice(order: Order, rules: Rules) -> Started:
    return already_started(order) or _begin_drawn(order, rules, Mode.PRACTICE)


def _begin_drawn(order: Order, rules: Rules, mode: Mode) -> Started:
    deal = take_proven_deal(rules)
    now = after_drawing(order.now)
    closes_at = now + SOLO_LIFETIME if mode == Mode.SOLO else None
    return begin(order._replace(now=now), Game(mode=mode, deal=deal, closes_at=closes_at))


def start_practice(order: Order, deal: Deal) -> Started:
    require_unguarded(deal, order.player, order.now)
    return begin(order, Game(mode=Mode.PRACTICE, deal=stored_deal(deal)))


def carry_on(order: Order, game_id: str, from_seq: int | None = None) -> Started:
    """Opens one of the player's games as practice, with its moves, assists and time so far."""
    source = own_ledger(game_id, order.player, order.now)
    require_unguarded(source.game.deal, order.player, order.now)
    entries = [entry for entry in source.entries[:from_seq] if entry.action not in _ENDINGS]
    game = Game(mode=Mode.PRACTICE, deal=source.game.deal, submitted=source.game.submitted)
    carried = Ledger.of(game, entries)
    if carried.fault or carried.state.won:
        raise RefusalError("nothing_to_carry_on", "That game has no position left to play from.")
    return begin(order, game, entries)


def submit(order: Order, deal: Deal, entries: Sequence[Entry]) -> Started:
    """Stores a game that was played elsewhere, for a worker to judge."""
    require_unguarded(deal, order.player, order.now)
    if Game.objects.filter(status=Status.VERIFYING, submitted=True).count() >= MOST_WAITING:
        raise UnavailableError("solver_busy", "Many submissions are waiting. Try again shortly.")
    game = Game(mode=Mode.PRACTICE, deal=stored_deal(deal), submitted=True, status=Status.VERIFYING)
    return begin(order, game, entries)


@transaction.atomic
def begin(order: Order, game: Game, entries: Sequence[Entry] = ()) -> Started:
    """Saves a drafted game as the player's, unless this request or this race already has one."""
    lock_player(order.player.pk)
    if earlier := already_started(order, game.race_id):
        return earlier
    if game.mode == Mode.SOLO:
        for replaced in order.player.games.filter(mode=Mode.SOLO, status=Status.PLAYING):
            resign_if_open(replaced, order.now)

    game.player = order.player
    game.idempotency_key = order.idempotency_key
    game.time_limit_ms = order.time_limit_ms
    game.started_at = order.now - (entries[-1].at_ms if entries else 0) * MILLISECOND
    ledger = Ledger.of(game, entries)
    for field, value in progress_fields(ledger).items():
        setattr(game, field, value)
    game.save(force_insert=True)
    LogEntry.objects.bulk_create(log_rows(ledger))

    announce_change(game)
    if game.status == Status.VERIFYING:
        enqueue_verification(game.pk)
    return Started(game, created=True)
