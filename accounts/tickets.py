"""Tickets, which stand in for a token where a browser cannot send one: on a WebSocket.

They travel in an address, which may be logged, so each works once and only briefly.
"""

import secrets
from datetime import datetime, timedelta

from knox.crypto import hash_token
from knox.models import AuthToken

from accounts.models import SocketTicket

TICKET_LIFETIME = timedelta(seconds=30)


def issue_ticket(credential: AuthToken, now: datetime) -> str:
    SocketTicket.objects.filter(expires_at__lte=now).delete()
    ticket = secrets.token_hex(24)
    SocketTicket.objects.create(
        digest=hash_token(ticket), credential=credential, expires_at=now + TICKET_LIFETIME
    )
    return ticket


def redeem_ticket(ticket: str, now: datetime) -> AuthToken | None:
    unused = SocketTicket.objects.filter(pk=hash_token(ticket), expires_at__gt=now)
    found = unused.select_related("credential__user").first()
    # Of two sockets that bring the same ticket, only one deletes it.
    return found.credential if found and unused.delete()[0] else None
