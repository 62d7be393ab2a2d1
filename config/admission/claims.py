"""What a request's place in line depends on. All of it is read without the database."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from django.core import signing
from django.http import parse_cookie

from common import server_time
from common.api.addresses import network_of

TICKET_COOKIE = "freecell_waiting"
# From the last refusal. Long enough for the steps that are left once one has been let through.
TICKET_SECONDS = 60
# Set in the scope of a request whose answer many others will be given too.
FOR_MANY = "freecell.for_many"

# All that a player whose clock is running may need, to move, reload or reconnect. And the probes.
_PLAY = re.compile(
    r"(/api/v1)?/games/[\w-]+(/actions|/hint)?|/api/v1/(me|auth/ticket)|/(readyz|metrics)"
)
_signer = signing.TimestampSigner(salt=TICKET_COOKIE)


class Claim(NamedTuple):
    is_urgent: bool
    caller: str
    # When the caller began to wait, in seconds since 1970, which any process can compare.
    since: float

    def made_now(self) -> "Claim":
        return self._replace(since=server_time.now().timestamp())


def claim_of(scope: dict[str, Any]) -> Claim:
    headers = dict(scope["headers"])
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin1"))
    since = server_time.now().timestamp()
    if ticket := cookies.pop(TICKET_COOKIE, ""):
        with suppress(signing.BadSignature):
            since = float(_signer.unsign(ticket, max_age=TICKET_SECONDS))
    credentials = headers.get(b"authorization") or cookies
    caller = str(credentials) if credentials else network_of((scope["client"] or [""])[0])
    return Claim(bool(scope.get(FOR_MANY) or _PLAY.fullmatch(scope["path"])), caller, since)


def ticket_for(claim: Claim) -> str:
    return _signer.sign(f"{claim.since:.3f}")
