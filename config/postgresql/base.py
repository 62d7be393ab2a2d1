"""PostgreSQL, with no statement left waiting on a server that is frozen or gone."""

from types import SimpleNamespace
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from config.postgresql.pulse import WatchedConnection

# All are the client's own, so a pooler has none to refuse. DATABASE_URL's query overrides them.
_TIMEOUTS = {
    "connect_timeout": 5,
    # These end a connection to a machine that has vanished, though another has taken its name.
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 4,
    "tcp_user_timeout": 30_000,
}


class DatabaseWrapper(base.DatabaseWrapper):
    # Django takes its driver's `connect`, and its errors, from here.
    Database: Any = SimpleNamespace(**vars(psycopg) | {"connect": WatchedConnection.connect})

    def get_connection_params(self) -> dict[str, Any]:
        return _TIMEOUTS | super().get_connection_params()
