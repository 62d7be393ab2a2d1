"""PgBouncer in transaction mode, in front of a PostgreSQL that a test has started."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.processes import Process, free_port, is_listening
from tests.support.programs import require_program

_SETTINGS = """
[databases]
postgres = host=127.0.0.1 port={server_port} user=arena
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = {size}
; Each transaction gets another session, as it may on a busy pooler.
server_round_robin = 1
"""


@contextmanager
def pgbouncer(database, size):
    """The process has a `url`."""
    port = free_port()
    # It refuses to run as root.
    user = ["--user", "postgres"] if os.geteuid() == 0 else []
    with tempfile.TemporaryDirectory(prefix="freecell-pgbouncer-") as folder:
        settings = Path(folder, "pgbouncer.ini")
        settings.write_text(
            _SETTINGS.format(server_port=urlsplit(database.url).port, port=port, size=size)
        )
        process = Process(
            [require_program("pgbouncer"), *user, settings],
            log=Path(folder, "pgbouncer.log"),
            is_ready=lambda _: is_listening(port),
        )
        process.url = f"postgres://arena@127.0.0.1:{port}/postgres"
        try:
            yield process.start()
        finally:
            process.kill()
