"""PostgreSQL's own programs, run against the configured database. They fail with OSError."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from django.db import connection

from config.database import migrate

# The dump is loaded by whichever role the new database has.
_UNOWNED = ("--no-owner", "--no-privileges")


@contextmanager
def dumping() -> Iterator[IO[bytes]]:
    """A dump of one moment, to be read to its end. Nobody who writes waits for it."""
    with _running("pg_dump", "--format=custom", "--compress=0", *_UNOWNED) as output:
        yield output


def load(dump: Path) -> None:
    """Into a database with no players, whose tables may be those of a later release."""
    with _running("pg_restore", "--list", str(dump)) as contents:
        contents.read()
    tables = [*connection.introspection.django_table_names(), "django_migrations"]
    with connection.cursor() as cursor:
        names = ", ".join(map(connection.ops.quote_name, tables))
        cursor.execute(f"DROP TABLE IF EXISTS {names} CASCADE")
    try:
        with _running("pg_restore", "--single-transaction", *_UNOWNED, str(dump)) as output:
            output.read()
    finally:
        migrate()
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def try_dumping() -> None:
    """Finds a program that is missing, too old for the server or refused by it."""
    with _running("pg_dump", "--schema-only", "--table=django_migrations") as output:
        output.read()


@contextmanager
def _running(name: str, *options: str) -> Iterator[IO[bytes]]:
    program = shutil.which(name)
    if program is None:
        raise OSError(f"{name} is not installed. Debian has it in postgresql-client.")
    # Django's arguments for `psql` end with the database. The password is in the environment.
    (_, *address, database), secrets = connection.client.settings_to_cmd_args_env(
        connection.settings_dict, []
    )
    command = [program, "--no-password", *address, f"--dbname={database}", *options]
    env = os.environ | {"PGCONNECT_TIMEOUT": "10"} | (secrets or {})
    with tempfile.TemporaryFile() as complaints:
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=complaints, env=env) as child:
            yield cast(IO[bytes], child.stdout)
        if child.returncode:
            complaints.seek(0)
            said = " ".join(complaints.read().decode(errors="replace").split())
            raise OSError(said or f"{name} ended with status {child.returncode}.")
