"""Reads ledgers from the database, and commits what was added to them."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from django.db import transaction

from game.play.jobs import Job, enqueue
from game.play.ledger import Entry, Ledger
from game.play.live.wakeups import game_topic, race_topic, wakeups
from game.play.models import Game, LogEntry, Status
from game.play.refusals import NotFoundError


class Append(NamedTuple):
    before: Ledger
    after: Ledger


def read_ledger(game_id: str) -> Ledger:
    game = Game.objects.select_related("deal", "player").filter(pk=game_id).first()
    if game is None:
        raise NotFoundError("game")
    # Entries committed since the row was read belong to a later moment.
    rows = game.log.filter(seq__lte=game.seq).order_by("seq").values_list(*Entry._fields)
    return Ledger.of(game, map(Entry._make, rows))


@transaction.atomic
def commit(appends: Sequence[Append]) -> list[bool]:
    """Saves each append whose game is still as it was read, and says which those were."""
    saved = [False] * len(appends)
    # Locking in one order keeps two processes' groups from deadlocking.
    for index in sorted(range(len(appends)), key=lambda index: appends[index].before.game.pk):
        saved[index] = _advance(appends[index])
    accepted = [append for append, ok in zip(appends, saved, strict=True) if ok]
    LogEntry.objects.bulk_create(
        row for before, after in accepted for row in log_rows(after, since_seq=before.seq)
    )
    for _, after in accepted:
        announce_change(after.game, after.seq if after.is_open else None)
        if after.status == Status.VERIFYING:
            enqueue(Job.VERIFY_GAME, after.game.pk)
    return saved


def _advance(append: Append) -> bool:
    """Compare-and-set: a ledger cached in one process never overwrites another's work."""
    before, after = append
    game = before.game
    unchanged = Game.objects.filter(
        pk=game.pk,
        player_id=game.player_id,
        seq=before.seq,
        status=Status.PLAYING,
        closes_at=game.closes_at,
    )
    return bool(unchanged.update(**progress_fields(after)))


def progress_fields(ledger: Ledger) -> dict[str, object]:
    return {
        "status": ledger.status,
        "seq": ledger.seq,
        "moves": ledger.state.moves,
        "cards_home": ledger.state.board.cards_home,
        "active_at": ledger.active_at,
        "runs_out_at": ledger.runs_out_at,
    }


def log_rows(ledger: Ledger, since_seq: int = 0) -> Iterable[LogEntry]:
    for seq, entry in enumerate(ledger.entries[since_seq:], start=since_seq + 1):
        yield LogEntry(game_id=ledger.game.pk, seq=seq, **entry._asdict())


def announce_change(game: Game, seq: int | None = None) -> None:
    """After the commit, wakes the game's sockets and its race's. `seq` says only the log grew."""
    transaction.on_commit(partial(wakeups.announce, game_topic(game.pk), seq))
    if game.race_id:
        transaction.on_commit(partial(wakeups.announce, race_topic(game.race_id)))
