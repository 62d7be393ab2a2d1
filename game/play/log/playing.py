"""Every write to a game in progress."""

from collections.abc import Callable, Sequence
from datetime import datetime

from django.db.models import Q

from accounts.models import User
from common.prepared import Blank
from game.engine.actions import Command
from game.play.log.group_sql import Append
from game.play.log.ledger import Ledger
from game.play.log.remembered import latest_ledger, remember
from game.play.log.store import commit
from game.play.models import Game, Status
from game.play.refusals import NotYourGameError


def current_ledger(game_id: str, now: datetime, known: Ledger | None = None) -> Ledger:
    """The game as it stands. One whose time has run out is lost first."""
    while True:
        ledger = known = latest_ledger(game_id, known)
        deadline = ledger.deadline
        if deadline is None or now < deadline:
            return ledger
        commit([Append(ledger, ledger.with_action(Command.TIMEOUT, deadline))])


def own_ledger(game_id: str, player: User | None, now: datetime) -> Ledger:
    ledger = current_ledger(game_id, now)
    if not ledger.game.belongs_to(player):
        raise NotYourGameError
    return ledger


def amend(
    game_id: str, player: User | None, now: datetime, change: Callable[[Ledger], Ledger]
) -> Ledger:
    """Commits what `change` adds to the player's game, starting over if another write won."""
    while True:
        before = own_ledger(game_id, player, now)
        after = change(before)
        if after is before or commit([Append(before, after)]) == [True]:
            remember(after)
            return after


def append_actions(
    game_id: str, player: User | None, first_seq: int, actions: Sequence[str], now: datetime
) -> Ledger:
    return amend(
        game_id, player, now, lambda ledger: ledger.with_player_actions(first_seq, actions, now)
    )


def resign_if_open(game: Game, now: datetime) -> None:
    amend(
        game.pk,
        game.player,
        now,
        lambda ledger: ledger.with_action(Command.RESIGN, now) if ledger.is_open else ledger,
    )


def past_deadline(now: datetime | Blank) -> Q:
    return Q(closes_at__lte=now) | Q(runs_out_at__lte=now)


def expire_overdue(now: datetime, limit: int = 500) -> None:
    # Given both deadlines at once, SQLite would read every open game.
    for passed in past_deadline(now).children:
        overdue = Game.objects.filter(Q(passed), status=Status.PLAYING)
        for game_id in overdue.values_list("pk", flat=True)[:limit]:
            current_ledger(game_id, now)
