"""Reads ledgers from the database, and commits what was added to them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import CharField, QuerySet

from accounts.models import Fate
from common.prepared import Blank, PreparedQuery
from common.refusals import NotFoundError
from common.sql import fetch_rows
from game.live.wakeups import announce
from game.play.jobs import enqueue_verification
from game.play.log.clock_steps import distrust_games_ahead_of_clock
from game.play.log.group_sql import Append, advance_games, insert_entries
from game.play.log.ledger import Entry, Ledger
from game.play.metrics import ACTIONS, COMMIT_SECONDS
from game.play.models import Game, LogEntry, Status
from game.play.signals import games_lost
from game.play.topics import game_topic, race_topic

_GAME = PreparedQuery(
    lambda: Game.objects.select_related("deal", "player").filter(pk=Blank("id", CharField()))
)


def read_ledger(game_id: str, known: Ledger | None = None) -> Ledger:
    """`known` is an earlier reading, which saves replaying the log up to there."""
    game = _GAME.first(id=game_id)
    if game is None or game.player.fate == Fate.DELETED:
        raise NotFoundError("game")
    if known and 0 < known.seq <= game.seq and known.game.seen_before_ms == game.seen_before_ms:
        if (known.seq, known.active_at) == (game.seq, game.active_at):
            return known.caught_up(game, ())
        entries = _read_entries(game, first_seq=known.seq)
        # Logs only grow, unless the database has gone back to a backup or a lagging replica.
        if entries[:1] == [known.entries[-1]]:
            return known.caught_up(game, entries[1:])
    return Ledger.of(game, _read_entries(game, first_seq=1) if game.seq else ())


def _read_entries(game: Game, first_seq: int) -> list[Entry]:
    # Entries committed since the row was read belong to a later moment.
    rows = LogEntry.objects.filter(game=game.pk, seq__range=(first_seq, game.seq))
    return [Entry(*row[1:]) for row in sorted(fetch_rows(rows.values_list("seq", *Entry._fields)))]


def read_ledgers(finished: QuerySet[Game]) -> list[Ledger]:
    """For games whose logs can no longer grow. Two queries, and the earliest finish first."""
    games = list(finished.select_related("deal", "player").order_by("active_at"))
    logs = defaultdict(list)
    rows = LogEntry.objects.filter(game__in=[game.pk for game in games])
    for game_id, _, *entry in sorted(fetch_rows(rows.values_list("game", "seq", *Entry._fields))):
        logs[game_id].append(Entry._make(entry))
    return [Ledger.of(game, logs[game.pk]) for game in games]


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
        distrust_games_ahead_of_clock(before for before, _ in appends)
        for _, after in appends:
            announce_change(after.game, after.seq if after.is_open else None)
            if after.status == Status.VERIFYING:
                enqueue_verification(after.game.pk)
        if lost := [after.game for _, after in appends if after.status == Status.LOST]:
            games_lost.send(Game, games=lost)
    ACTIONS.inc(sum(after.seq - before.seq for before, after in appends))
    return True


def log_rows(ledger: Ledger) -> Iterable[LogEntry]:
    for seq, entry in enumerate(ledger.entries, start=1):
        yield LogEntry(game_id=ledger.game.pk, seq=seq, **entry._asdict())


def announce_change(game: Game, seq: int | None = None) -> None:
    """Wakes the game's sockets and its race's. `seq` says that only the log grew."""
    announce(game_topic(game.pk), seq)
    if game.race_id:
        announce(race_topic(game.race_id))
