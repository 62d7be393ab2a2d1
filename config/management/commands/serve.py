import gc
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

import psutil
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError

from config.database import migrate
from config.webserver import WebServer
from game.live import bulletin


class Command(BaseCommand):
    help = "Brings the database up to date, then serves FreeCell Arena."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        address, port = _free_address(host, port)
        if settings.DEBUG and (
            settings.PUBLIC_URL or settings.PROXY_COUNT or not ip_address(address).is_loopback
        ):
            raise CommandError("FREECELL_DEBUG shows secrets, so it is for this machine alone.")
        if not ip_address(address).is_loopback and not settings.PUBLIC_URL:
            # On a home network, players reach this machine by names that it cannot know.
            settings.ALLOWED_HOSTS = ["*"]
        elif not ip_address(address).is_unspecified:
            settings.ALLOWED_HOSTS.append(host)
        try:
            # Its connection stays open, which is how `restore` knows that even an idle server runs.
            migrate()
        except (OperationalError, OSError) as error:
            raise CommandError(f"Cannot use the database: {error}") from None

        from config.asgi import application

        _make_room_for_sockets()
        # What is loaded by now lives for good, and scanning it again would stall every socket.
        gc.freeze()
        WebServer(application, address, port, lambda: self._announce(address, port)).run()

    def _announce(self, address: str, port: int) -> None:
        names = _own_addresses() if ip_address(address).is_unspecified else [address]
        urls = (
            [settings.PUBLIC_URL] if settings.PUBLIC_URL else [f"http://{n}:{port}" for n in names]
        )
        self.stdout.write(f"FreeCell Arena is at {'/ and '.join(urls)}/ (Ctrl-C stops it)")
        if bulletin.current.draining:
            self.stdout.write(
                "It is still draining. `freecell-arena drain --end` lets games start."
            )
        self.stdout.flush()


def _free_address(host: str, port: int) -> tuple[str, int]:
    """Tries the port first, so that a clash is reported before the slow part of start-up."""
    try:
        with socket.create_server((host, port)) as probe:
            return probe.getsockname()
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host}:{port}. Choose another --host or --port. ({error})"
        ) from None


def _own_addresses() -> list[str]:
    """What to type into a phone on the same network, and then into this machine."""
    addresses = [
        entry.address
        for entries in psutil.net_if_addrs().values()
        for entry in entries
        if entry.family == socket.AF_INET
    ]
    return sorted(addresses, key=lambda address: ip_address(address).is_loopback)


def _make_room_for_sockets() -> None:
    """The usual allowance of 1,024 open files is one busy daily."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # macOS reports no ceiling, and then refuses that.
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
