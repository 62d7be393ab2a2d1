"""Games out to standard notation, and in from any file. The JSON export is the replay itself."""

from datetime import datetime

from accounts.models import User
from game.play.deals import describe_deal
from game.play.ledger import Entry, Ledger
from game.play.presentation import replay_json
from game.play.starting import Order, Started, submit
from game.reviews.files.record import Record
from game.reviews.files.tagged import write_tagged


def export_standard(ledger: Ledger, viewer: User | None, now: datetime) -> str:
    # The replay is what the guard allows this viewer, the deal's number included.
    return write_tagged(ledger.state, replay_json(ledger, viewer, now)["deal"])


def import_record(order: Order, record: Record) -> Started:
    """Stores the game as a submission by whoever imports it."""
    deal = describe_deal(record.number or record.start, record.rules)
    return submit(order, deal, [Entry(*timed) for timed in record.actions])
