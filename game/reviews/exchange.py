"""Games out to standard notation, and in from any file. The JSON export is the replay itself."""

from datetime import datetime

from accounts.models import User
from game.play.api.presentation import replay_json
from game.play.deals.supply import describe_deal
from game.play.log.ledger import Entry, Ledger
from game.play.models import Origin
from game.play.starting import GameRequest, Started, submit
from game.reviews.files.record import Record
from game.reviews.files.tagged import write_tagged


def export_standard(ledger: Ledger, viewer: User | None, now: datetime) -> str:
    # The replay is what the guard allows this viewer, the deal's number included.
    return write_tagged(ledger.state, replay_json(ledger, viewer, now)["deal"])


def import_record(asked: GameRequest, record: Record, mine: bool) -> Started:
    """Stores the game as practice of whoever imports it. It counts only if it is theirs."""
    deal = describe_deal(record.number or record.start, record.rules)
    entries = [Entry(*timed) for timed in record.actions]
    return submit(asked, deal, entries, Origin.IMPORTED if mine else Origin.WATCHED)
