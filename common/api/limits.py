"""Rate limits. `docs/api/README.md` states them, and FREECELL_LIMIT_<NAME> changes one."""

import math
import re
from enum import Enum, StrEnum
from operator import attrgetter
from typing import Any, NamedTuple

from django.conf import settings
from django.core import checks
from django.http import HttpRequest
from rest_framework.request import Request

from common import server_time
from common.api.addresses import PLAYERS_PER_ADDRESS, network_of
from common.api.counters import Count, counters
from common.refusals import RefusalError

_RATE = re.compile(r"(\d+)/([1-9]\d*)?([smhd])")
_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
# A note in `request.META` for the response: what is left of each limit that it has spent.
_BALANCES = "LIMIT_BALANCES"


class Rate(NamedTuple):
    uses: int
    seconds: int


class Per(StrEnum):
    ADDRESS = "address"
    # A caller who is nobody yet counts as their address.
    PLAYER = "player"
    # The same, but for what every visitor does, so an address has several players' share.
    VISITOR = "visitor"
    NAME = "account name"


class Limit(Enum):
    """What is counted, for whom, and the default rate."""

    REQUESTS = "requests", Per.VISITOR, "1200/m"
    GUESTS = "new guests", Per.ADDRESS, "1000/h"
    SIGN_UPS = "sign-ups", Per.ADDRESS, "600/h"
    SIGN_INS = "sign-ins", Per.ADDRESS, "600/10m"
    PASSWORDS = "password attempts", Per.NAME, "20/10m"
    GAMES = "new games", Per.PLAYER, "200/10m"
    ROOMS = "new rooms", Per.PLAYER, "60/10m"
    CLUBS = "new clubs", Per.PLAYER, "20/h"
    INVITATIONS = "invitations", Per.PLAYER, "100/h"
    FOLLOWS = "follows and blocks", Per.PLAYER, "200/h"
    REACTIONS = "reactions", Per.PLAYER, "15/m"
    TOURNAMENTS = "new tournaments", Per.PLAYER, "30/h"
    CHALLENGES = "challenges", Per.PLAYER, "30/h"
    SUBMISSIONS = "submissions", Per.PLAYER, "120/10m"
    SOLVER = "solver requests", Per.PLAYER, "120/m"
    ANALYSES = "reviews and solves", Per.PLAYER, "60/10m"
    PICTURES = "new pictures", Per.PLAYER, "120/10m"
    GIFS = "new GIFs", Per.PLAYER, "20/10m"
    EXPORTS = "exports", Per.PLAYER, "10/h"
    STREAMS = "streams of games", Per.PLAYER, "60/10m"
    REPORTS = "reports", Per.PLAYER, "30/h"
    RENAMES = "changes of name", Per.PLAYER, "20/h"
    RESETS = "password resets", Per.NAME, "5/h"
    CONFIRMATIONS = "links to confirm an address", Per.NAME, "5/h"

    def __init__(self, counted: str, per: Per, default: str) -> None:
        self.counted, self.per, self.default = counted, per, default

    @property
    def rate(self) -> Rate:
        match = _RATE.fullmatch(settings.LIMIT_RATES.get(self.name, self.default))
        assert match, "check_rates refuses to start without one."
        return Rate(int(match[1]), int(match[2] or 1) * _UNIT_SECONDS[match[3]])


def check_rates(**options: Any) -> list[checks.Error]:
    errors = []
    for name, rate in settings.LIMIT_RATES.items():
        variable = f"FREECELL_LIMIT_{name}"
        if name not in Limit.__members__:
            errors.append(
                checks.Error(f"{variable} names no limit.", f"Try {', '.join(Limit.__members__)}.")
            )
        elif not _RATE.fullmatch(rate):
            errors.append(
                checks.Error(f"{variable} is {rate!r}.", "Write a rate as 300/h or 200/10m.")
            )
    return errors


class RateLimitedError(RefusalError):
    def __init__(self, limit: Limit, wait_seconds: int) -> None:
        self.retry_after = wait_seconds
        message = f"Too many {limit.counted}. Try again in {self.retry_after:,} s."
        super().__init__("rate_limited", message, status=429, limit=limit.name.lower())


class _Balance(NamedTuple):
    limit: Limit
    rate: Rate
    counted: Count

    @property
    def uses_left(self) -> int:
        """Below zero once a use has been refused."""
        return self.rate.uses - self.counted.uses

    @property
    def seconds_left(self) -> int:
        return max(1, math.ceil(self.counted.ends_at - server_time.uptime()))


def spend(limit: Limit, request: HttpRequest | Request, name: str = "") -> None:
    """Counts one use, or raises RateLimitedError. `name` is for a limit per account name."""
    shares = 1
    if limit.per == Per.NAME:
        spender = name.casefold()
    elif limit.per != Per.ADDRESS and request.user.is_authenticated:
        spender = str(request.user.pk)
    else:
        spender = network_of(request.META["REMOTE_ADDR"])
        shares = PLAYERS_PER_ADDRESS if limit.per == Per.VISITOR else 1
    if balance := _count_use(spender, limit, shares):
        # A count for a name would tell of other people's attempts.
        if limit.per != Per.NAME or balance.uses_left < 0:
            request.META.setdefault(_BALANCES, []).append(balance)
        _require_within(balance)


def spend_as(spender: str, limit: Limit) -> None:
    """For a socket, which has a player's id and no request."""
    if balance := _count_use(spender, limit):
        _require_within(balance)


def limit_headers(request: HttpRequest) -> dict[str, str]:
    """Of the limits that the request has spent, they describe the one with the fewest uses left."""
    if _BALANCES not in request.META:
        return {}
    balance = min(request.META[_BALANCES], key=attrgetter("uses_left"))
    rate = balance.rate
    return {
        "RateLimit-Limit": str(rate.uses),
        "RateLimit-Remaining": str(max(balance.uses_left, 0)),
        "RateLimit-Reset": str(balance.seconds_left),
        "RateLimit-Policy": f'{rate.uses};w={rate.seconds};name="{balance.limit.name.lower()}"',
    }


def _count_use(spender: str, limit: Limit, shares: int = 1) -> _Balance | None:
    if not settings.LIMITS_ON:
        return None
    uses, seconds = limit.rate
    counted = counters().add_one(f"{limit.name}:{spender}", seconds)
    return _Balance(limit, Rate(uses * shares, seconds), counted)


def _require_within(balance: _Balance) -> None:
    if balance.uses_left < 0:
        raise RateLimitedError(balance.limit, balance.seconds_left)
