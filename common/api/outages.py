"""Tells a database that is away, full or read-only from a fault of our own."""

import logging

from django.db import InterfaceError, OperationalError

from common.refusals import UnavailableError

logger = logging.getLogger(__name__)

# PostgreSQL's code for a write to a standby, or to a database that its host has frozen.
_READ_ONLY = "25006"


def outage_refusal(error: BaseException | None) -> UnavailableError | None:
    """Looks behind the error too: Django reports a session that it cannot save as deleted."""
    while error:
        is_read_only = getattr(error, "sqlstate", None) == _READ_ONLY
        if is_read_only or isinstance(error, OperationalError | InterfaceError):
            logger.warning("The database is unavailable: %s", error)
            return UnavailableError()
        error = error.__context__
    return None
