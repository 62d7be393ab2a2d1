"""Rate limits. `docs/api.md` states them, and FREECELL_LIMIT_<NAME> changes one."""

import math
import re
from enum import Enum, StrEnum
from typing import Any, NamedTuple

from django.conf import settings
from django.core import checks
from django.http import HttpRequest
from rest_framework.request import Request

from common import server_time
from common.api.addresses import network_of
from common.api.counters import counters
from common.refusals import RefusalError

_RATE = re.compile(r"(\d+)/([1-9]\d*)?([smhd])")
_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


class Rate(NamedTuple):
    uses: int
    seconds: int


class Per(StrEnum):
    ADDRESS = "address"
    # A caller who is nobody yet counts as their address.
    PLAYER = "player"
    NAME = "account name"


class Limit(Enum):
    """What is counted, for whom, and the default rate."""

    REQUESTS = "requests", Per.PLAYER, "1200/m"
    GUESTS = "new guests", Per.ADDRESS, "300/h"
    SIGN_UPS = "sign-ups", Per.ADDRESS, "200/h"
    SIGN_INS = "sign-ins", Per.ADDRESS, "200/10m"
    PASSWORDS = "password attempts", Per.NAME, "20/10m"
    GAMES = "new games", Per.PLAYER, "200/10m"
    ROOMS = "new rooms", Per.PLAYER, "60/10m"
    SUBMISSIONS = "submissions", Per.PLAYER, "120/10m"
    SOLVER = "solver requests", Per.PLAYER, "120/m"
    ANALYSES = "reviews and solves", Per.PLAYER, "60/10m"
    PICTURES = "new pictures", Per.PLAYER, "120/10m"
    GIFS = "new GIFs", Per.PLAYER, "20/10m"
    EXPORTS = "exports", Per.PLAYER, "10/h"
    REPORTS = "reports", Per.PLAYER, "30/h"
    RENAMES = "changes of name", Per.PLAYER, "20/h"
    RESETS = "password resets", Per.NAME, "5/h"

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
    def __init__(self, limit: Limit, wait_seconds: float) -> None:
        self.retry_after = max(1, math.ceil(wait_seconds))
        message = f"Too many {limit.counted}. Try again in {self.retry_after:,} s."
        super().__init__("rate_limited", message, status=429, limit=limit.name.lower())


def spend(limit: Limit, request: HttpRequest | Request, name: str = "") -> None:
    """Counts one use, or raises RateLimitedError. `name` is for a limit per account name."""
    if limit.per == Per.NAME:
        spender = name.casefold()
    elif limit.per == Per.PLAYER and request.user.is_authenticated:
        spender = str(request.user.pk)
    else:
        spender = network_of(request.META["REMOTE_ADDR"])
    spend_as(spender, limit)


def spend_as(spender: str, limit: Limit) -> None:
    """For a socket, which has a player's id and no request."""
    if not settings.LIMITS_ON:
        return
    rate = limit.rate
    count = counters().add_one(f"{limit.name}:{spender}", rate.seconds)
    if count.uses > rate.uses:
        raise RateLimitedError(limit, count.ends_at - server_time.uptime())
