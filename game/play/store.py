"""Reads ledgers from the database, and commits what was added to them."""

from collections.abc import Iterable, Sequence
from functools import partial

from django.db import transaction

from game.play.group_sql import Append, advance_games, insert_entries
from game.play.jobs import Job, enqueue
from game.play.ledger import Entry, Ledger
from game.play.live.wakeups import game_topic, race_topic, wakeups
from game.play.metrics import ACTIONS, COMMIT_SECONDS
from game.play.models import Game, LogEntry, Status
from game.play.refusals import NotFoundError


def read_ledger(game_id: str) -> Ledger:
    try:
        game = Game.objects.select_related("deal", "player").get(pk=game_id)
    except Game.DoesNotExist:
        raise NotFoundError("game") from None
    if game.seq == 0:
        return Ledger.of(game, ())
    # Entries committed since the row was read belong to a later moment.
    rows = game.log.filter(seq__lte=game.seq).order_by("seq").values_list(*Entry._fields)
    return Ledger.of(game, map(Entry._make, rows))


def commit(appends: Sequence[Append]) -> list[bool]:
    """Saves each append whose game is still as it was read, and says which those were."""
    if _commit_all(appends):
        return [True] * len(appends)
    if len(appends) == 1:
        return [False]
    half = len(appends) // 2
    return commit(appends[:half]) + commit(appends[half:])


def _commit_all(appends: Sequence[Append]) -> bool:
    with COMMIT_SECONDS.time(), transaction.atomic():
        if advance_games(appends) != len(appends):
            transaction.set_rollback(True)
            return False
        insert_entries(appends)
        for _, after in appends:
            announce_change(after.game, after.seq if after.is_open else None)
            if after.status == Status.VERIFYING:
                enqueue(Job.VERIFY_GAME, after.game.pk)
    ACTIONS.inc(sum(after.seq - before.seq for before, after in appends))
    return True


def log_rows(ledger: Ledger) -> Iterable[LogEntry]:
    for seq, entry in enumerate(ledger.entries, start=1):
        yield LogEntry(game_id=ledger.game.pk, seq=seq, **entry._asdict())


def announce_change(game: Game, seq: int | None = None) -> None:
    """After the commit, wakes the game's sockets and its race's. `seq` says only the log grew."""
    transaction.on_commit(partial(wakeups.announce, game_topic(game.pk), seq))
    if game.race_id:
        transaction.on_commit(partial(wakeups.announce, race_topic(game.race_id)))
