"""The database, and what the service keeps on disk."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.db import Error, connection
from django.template.defaultfilters import filesizeformat

from common import server_time
from config import database, dumps
from config.backups import SPARE_BYTES
from config.doctor.findings import Finding, failed, ok, reason, warning
from config.readiness import write_something
from operations.backup_log import backup_state
from operations.figures import database_size

_LOW_BYTES = 4 * SPARE_BYTES


def check_database() -> Iterator[Finding]:
    if connection.vendor == "sqlite":
        where = str(connection.settings_dict["NAME"])
        advice = "Run this as the user who runs `serve`, with the same FREECELL_DATA_DIR."
        if not Path(where).exists():
            yield failed(f"There is none at {where}.", f"{advice} The first `serve` makes it.")
            return
        advice += " If the file is damaged, restore a backup."
    else:
        where = "{HOST}/{NAME}".format_map(connection.settings_dict)
        advice = "Check that PostgreSQL is running, and DATABASE_URL's host, user and password."
    try:
        size, has_tables = database_size(), bool(connection.introspection.table_names())
    except Error as error:
        yield failed(f"Cannot read {where}: {reason(error)}", advice)
        return
    try:
        if has_tables:
            write_something()
    except Error as error:
        advice = "Check that its disk has room, and that it is not read-only or a standby."
        yield failed(f"Cannot write to {where}: {reason(error)}", advice)
    else:
        yield ok(f"{connection.display_name} at {where} holds {_size(size)}.")


def check_migrations() -> Iterator[Finding]:
    if database.has_later_migrations(database.applied_migrations()):
        found = "The database is from a later release than this program."
        yield failed(found, "Install that release again, or restore a backup from this one.")
    elif database.needs_migrating():
        yield failed("Some are not applied.", "Run `freecell-arena migrate`, or restart `serve`.")
    else:
        yield ok("All are applied.")


def check_solver_cache() -> Iterator[Finding]:
    from game.solver.kernel.compiling import CACHE_FOLDER

    if any(CACHE_FOLDER.rglob("*.nbc")):
        yield ok(f"It is compiled, in {CACHE_FOLDER}.")
    elif _can_make_files(CACHE_FOLDER):
        advice = "Run this as the service's user. The next `serve` compiles it, and starts slowly."
        yield warning(f"It is not yet compiled in {CACHE_FOLDER}.", advice)
    else:
        found = f"{CACHE_FOLDER} cannot be written, so every process compiles it as it starts."
        yield failed(found, "Set XDG_CACHE_HOME to a folder that the service's user can write.")


def check_disks() -> Iterator[Finding]:
    folders = {"the data folder": settings.DATA_DIR} if connection.vendor == "sqlite" else {}
    if settings.BACKUP_EVERY:
        folders["backups"] = settings.BACKUP_DIR
    if not folders:
        yield ok("Nothing grows on this machine. Watch the disk of PostgreSQL's own.")
    for purpose, folder in folders.items():
        free = shutil.disk_usage(_nearest_existing(folder)).free
        found = f"{_size(free)} is free for {purpose}, {folder}."
        advice = "Make room, keep fewer backups, or move them with FREECELL_BACKUP_DIR."
        if free < _LOW_BYTES:
            yield (failed if free < SPARE_BYTES else warning)(found, advice)
        else:
            yield ok(found)


def check_backups() -> Iterator[Finding]:
    latest, attempt, is_overdue = backup_state(server_time.now())
    last = "None has been made yet."
    if latest:
        last = f"The last was made on {latest.at:%Y-%m-%d at %H:%M} UTC: {latest.file}."
    if not settings.BACKUP_EVERY:
        advice = "Set FREECELL_BACKUP_DIR and FREECELL_BACKUP_HOURS, unless you make your own."
        yield warning(f"None is scheduled. {last}", advice)
    elif not _can_make_files(settings.BACKUP_DIR):
        advice = "Give it to the service's user, or change FREECELL_BACKUP_DIR."
        yield failed(f"{settings.BACKUP_DIR} cannot be written.", advice)
    elif fault := _fault_of_pg_dump():
        yield failed(fault, "Install a pg_dump that is at least as new as the server.")
    elif attempt:
        advice = "Mend that. It is tried again each hour, or run `freecell-arena backup FILE`."
        yield failed(f"The last attempt failed. {attempt.fault}", advice)
    elif is_overdue:
        yield failed(f"One is overdue. {last}", "Check beat, and the analysis worker's log.")
    else:
        yield ok(last)


def _fault_of_pg_dump() -> str | None:
    try:
        if connection.vendor == "postgresql":
            dumps.try_dumping()
    except OSError as error:
        return reason(error)
    return None


def _nearest_existing(folder: Path) -> Path:
    return next(filter(os.path.exists, (folder, *folder.parents)))


def _can_make_files(folder: Path) -> bool:
    nearest = _nearest_existing(folder)
    return nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)


def _size(size: int) -> str:
    return filesizeformat(size).replace("\xa0", " ")
