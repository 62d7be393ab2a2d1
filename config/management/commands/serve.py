import socket
from argparse import ArgumentParser
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection

from game.play.live.socket import MAX_FRAME_BYTES


class Command(BaseCommand):
    help = "Brings the database up to date, then serves FreeCell Arena."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # Daphne installs its event loop on import, which other commands should not pay for.
        from daphne.server import Server

        listener = self._bind(host, port)
        address, port = listener.getsockname()[:2]
        if not ip_address(address).is_loopback and not settings.PUBLIC_URL:
            # On a home network, players reach this machine by names that it cannot know.
            settings.ALLOWED_HOSTS = ["*"]
        elif not ip_address(address).is_unspecified:
            settings.ALLOWED_HOSTS.append(host)
        self._migrate()

        from config.asgi import application

        listener.listen(socket.SOMAXCONN)
        listener.setblocking(False)
        server = Server(
            application,
            endpoints=[f"fd:fileno={listener.detach()}"],
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            ready_callable=lambda: self._announce(address, port),
        )
        server.run()

    def _bind(self, host: str, port: int) -> socket.socket:
        """Claims the port first, so that a clash is reported before the slow part of start-up."""
        listener = socket.socket()
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((host, port))
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host}:{port}: {error}. Choose another --host or --port."
            ) from None
        return listener

    def _migrate(self) -> None:
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except OperationalError as error:
            raise CommandError(f"Cannot use the database: {error}") from None
        connection.close()

    def _announce(self, address: str, port: int) -> None:
        name = socket.gethostname() if ip_address(address).is_unspecified else address
        url = settings.PUBLIC_URL or f"http://{name}:{port}"
        self.stdout.write(f"FreeCell Arena is at {url}/ (Ctrl-C stops it)")
        self.stdout.flush()
