from contextlib import nullcontext
from typing import Any

from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS

from config.database_locks import migration_lock


class Command(migrate.Command):
    """Of several processes that start together, one migrates and the rest wait."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        with migration_lock() if options["database"] == DEFAULT_DB_ALIAS else nullcontext():
            return super().execute(*args, **options)
