"""Every way in which a game begins."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import BigIntegerField, CharField

from accounts.locks import lock_player
from accounts.models import User
from common.prepared import Blank, PreparedQuery
from common.refusals import RefusalError, UnavailableError
from game.engine.actions import Command
from game.engine.deals import is_freshly_dealt
from game.engine.rules import Rules
from game.live.bulletin import require_not_draining
from game.play.deals.guard import put_under_guard, require_unguarded
from game.play.deals.supply import after_drawing, stored_deal, take_proven_deal
from game.play.jobs import enqueue_verification
from game.play.log.clock import MILLISECOND
from game.play.log.group_sql import progress_fields
from game.play.log.ledger import Entry, Ledger
from game.play.log.playing import current_ledger, own_ledger, resign_if_open
from game.play.log.store import announce_change, log_rows
from game.play.models import SENT_IN, Deal, Game, LogEntry, Origin, Status
from game.play.terms import PRACTICE, SOLO, Terms

# Submissions that no worker has judged yet.
MOST_WAITING = 500

_ENDINGS = (Command.RESIGN, Command.TIMEOUT)
_ATTEMPT = PreparedQuery(
    lambda: Game.objects.filter(
        player=Blank("player", BigIntegerField()), race_id=Blank("race", CharField())
    )
)
_BY_KEY = PreparedQuery(
    lambda: Game.objects.filter(
        player=Blank("player", BigIntegerField()), idempotency_key=Blank("key", CharField())
    )
)


class GameRequest(NamedTuple):
    """What every request for a game has in common."""

    player: User
    now: datetime
    # Repeating a request with the same key gives the same game.
    idempotency_key: str = ""
    time_limit_ms: int | None = None
    # Whether it may resign a game in which a move was made.
    may_forfeit: bool = True


class Started(NamedTuple):
    game: Game
    created: bool


def already_started(asked: GameRequest, race_id: str | None = None) -> Started | None:
    game = _ATTEMPT.first(player=asked.player.pk, race=race_id) if race_id else None
    if game is None and asked.idempotency_key:
        game = _BY_KEY.first(player=asked.player.pk, key=asked.idempotency_key)
    return Started(game, created=False) if game else None


def start_drawn(
    terms: Terms, asked: GameRequest, rules: Rules, grade: int | None = None
) -> Started:
    """On a winnable deal that nobody has seen."""
    if earlier := already_started(asked):
        return earlier
    # A refusal then uses up no deal.
    require_not_draining()
    _replaced_games(asked, terms)
    draft = Game(terms_key=terms.key, deal=take_proven_deal(rules, grade))
    return begin(asked._replace(now=after_drawing(asked.now)), draft)


def start_practice(asked: GameRequest, deal: Deal) -> Started:
    require_unguarded(deal, asked.player, asked.now)
    origin = Origin.PLAYED if is_freshly_dealt(deal.board, deal.rules) else Origin.CARRIED
    return begin(asked, Game(terms_key=PRACTICE.key, deal=stored_deal(deal), origin=origin))


def carry_on(asked: GameRequest, game_id: str, from_seq: int | None = None) -> Started:
    """Opens one of the player's games as practice, with its moves, assists and time so far."""
    source = own_ledger(game_id, asked.player, asked.now)
    require_unguarded(source.game.deal, asked.player, asked.now)
    entries = [entry for entry in source.entries[:from_seq] if entry.action not in _ENDINGS]
    if entries and entries[-1].action == Command.PAUSE:
        entries.pop()
    if not entries:
        return start_practice(asked, source.game.deal)
    game = Game(terms_key=PRACTICE.key, deal=source.game.deal, origin=Origin.CARRIED)
    carried = Ledger.of(game, entries)
    if carried.fault or carried.state.won:
        raise RefusalError("nothing_to_carry_on", "That game has no position left to play from.")
    return begin(asked, game, entries)


def submit(asked: GameRequest, deal: Deal, entries: Sequence[Entry], origin: Origin) -> Started:
    """Stores a game that was played elsewhere, for a worker to judge."""
    require_unguarded(deal, asked.player, asked.now)
    if Game.objects.filter(status=Status.VERIFYING, origin__in=SENT_IN).count() >= MOST_WAITING:
        raise UnavailableError("solver_busy", "Many submissions are waiting. Try again shortly.")
    game = Game(
        terms_key=PRACTICE.key, deal=stored_deal(deal), origin=origin, status=Status.VERIFYING
    )
    return begin(asked, game, entries)


@transaction.atomic
def begin(asked: GameRequest, game: Game, entries: Sequence[Entry] = ()) -> Started:
    """Saves a drafted game as the player's, unless this request or this race already has one."""
    lock_player(asked.player.pk)
    if earlier := already_started(asked, game.race_id):
        return earlier
    # A race is let start, or not, as a whole. What is sent in has been played already.
    if not game.on_signal and game.origin not in SENT_IN:
        require_not_draining()
    for replaced in _replaced_games(asked, game.terms):
        resign_if_open(replaced, asked.now)
    if game.terms.guard and not game.race_id:
        put_under_guard(game.deal, game.terms)

    game.player = asked.player
    game.idempotency_key = asked.idempotency_key
    game.time_limit_ms = asked.time_limit_ms
    game.started_at = asked.now - (entries[-1].at_ms if entries else 0) * MILLISECOND
    ledger = Ledger.of(game, entries)
    for field, value in progress_fields(ledger).items():
        setattr(game, field, value)
    game.save(force_insert=True)
    LogEntry.objects.bulk_create(log_rows(ledger))

    announce_change(game)
    if game.status == Status.VERIFYING:
        enqueue_verification(game.pk)
    return Started(game, created=True)


def _replaced_games(asked: GameRequest, terms: Terms) -> list[Game]:
    if not terms.one_at_a_time:
        return []
    games = list(asked.player.games.filter(terms_key=terms.key, status=Status.PLAYING))
    for game in games:
        if game.moves and not asked.may_forfeit and current_ledger(game.pk, asked.now).is_open:
            message = f"You have a {terms.name} game open, which a new one would resign."
            raise RefusalError("would_forfeit", message, status=409, game=game.pk)
    return games


# How each way to play that can be asked for begins, given only its rules. Higher apps add theirs.
STARTERS: dict[str, Callable[[GameRequest, Rules], Started]] = {
    terms.key: partial(start_drawn, terms) for terms in (SOLO, PRACTICE)
}
