"""Where a request comes from."""

import re
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from rest_framework.request import Request

# Callers who are nobody yet may be a whole school, so their address gets this many players' share.
PLAYERS_PER_ADDRESS = 5

_SECURE_SCHEMES = {"http": "https", "websocket": "wss"}
# Some proxies write `203.0.113.7:51234`, or `[2001:db8::7]:51234`.
_BRACKETS_AND_PORT = re.compile(r"^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$")


def network_of(address: str) -> str:
    """What counts as one address. An IPv6 subscriber may use any in a whole /64."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address


def behind_proxies(application: Any, count: int) -> Any:
    """Gives requests and sockets the address and scheme that the outermost of our proxies saw.

    Each proxy appends to X-Forwarded-For, so all that comes earlier is the client's own claim.
    """

    async def forwarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        scope = dict(scope)
        if address := _reported(scope, b"x-forwarded-for", count):
            scope["client"] = (_BRACKETS_AND_PORT.sub(r"\1\2", address), 0)
        if _reported(scope, b"x-forwarded-proto", count) in ("https", "wss"):
            scope["scheme"] = _SECURE_SCHEMES[scope["type"]]
        await application(scope, receive, send)

    return forwarded if count else application


def _reported(scope: dict[str, Any], header: bytes, count: int) -> str:
    line = b",".join(value for name, value in scope.get("headers", ()) if name == header)
    return line.decode("latin1").split(",")[-count:][0].strip()


def site_address(request: HttpRequest | Request) -> str:
    return settings.PUBLIC_URL or request.build_absolute_uri("/").removesuffix("/")
