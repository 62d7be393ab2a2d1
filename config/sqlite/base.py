"""SQLite, with the transactions of one process waiting in line.

Left to SQLite, a thread that finds the database busy sleeps for up to 100 ms between tries, so in
a rush an acknowledgement can lose its turn again and again.
"""

import threading
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from config.sqlite import files
from config.tuning import switching_threads_sooner

_turn = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    @cached_property
    def _holding(self) -> ExitStack:
        return ExitStack()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.is_in_memory_db():
            files.prepare(Path(self.settings_dict["NAME"]).resolve())
        return super().get_new_connection(conn_params)

    def _start_transaction_under_autocommit(self) -> None:
        if not _turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        with ExitStack() as unless_begun:
            unless_begun.callback(_turn.release)
            unless_begun.enter_context(switching_threads_sooner())
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
            self._holding.push(unless_begun.pop_all())

    def commit(self) -> None:
        super().commit()  # If it fails, a rollback follows.
        self._holding.close()

    def rollback(self) -> None:
        with self._holding:
            super().rollback()

    def close(self) -> None:
        with self._holding:
            super().close()
