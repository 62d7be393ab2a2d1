import shutil
import time
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import cache
from random import Random
from types import SimpleNamespace
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
import time_machine
from django.conf import settings as django_settings
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal, sql_flush
from django.db import connection
from hypothesis import HealthCheck, settings

from common import server_time
from config.tuning import collect_garbage_rarely
from game import solver
from tests.support.database import quick_sql_flush
from tests.support.once import made_once
from tests.support.players import Player
from tests.support.servers import BRISK, embedded_server, migrated_sqlite, postgres
from tests.support.worker import Worker

collect_garbage_rarely()

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# These wait on real clocks and processes. Left until last, they would leave the cores idle.
_FIRST = (
    "tests/service/test_faults.py",
    "tests/browser/",
    "tests/other_browsers/",
    "tests/service/",
    "tests/operations/",
)
_CLUSTERED = [
    f"tests/service/test_{name}.py"
    for name in ("daily_race", "events", "game_socket", "revocation", "rooms")
]
_THROWAWAY = ("--fsync=off", "--full_page_writes=off", "--autovacuum=off")
# The same deals come up in test after test, and a search always ends the same way.
_solve, _solve_short = cache(solver.solve), cache(solver.solve_short)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    if django_settings.ON_POSTGRESQL:
        items[:] = [
            item
            for item in items
            if "_django_db_helper" in item.fixturenames and not item.get_closest_marker("sqlite")
        ]
    for item in items:
        # A file's tests share a process, and so do all that need the costly cluster.
        file = item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group("cluster" if file in _CLUSTERED else file))
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in _FIRST])


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    """The test database begins as a copy of one that is migrated."""
    config = django_settings.DATABASES["default"]
    with ExitStack() as stack:
        if django_settings.ON_POSTGRESQL:
            database = stack.enter_context(postgres(*_THROWAWAY, migrated=True))
            config["PORT"] = urlsplit(database.url).port
            config["TEST"]["TEMPLATE"] = config["NAME"]
        else:
            shutil.copy(made_once(migrated_sqlite), config["TEST"]["NAME"])
        yield


@pytest.fixture(scope="session")
def django_db_keepdb():
    """Or Django would throw that copy away."""
    return True


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The real `serve`, shared by the tests that do not need one to themselves."""
    with embedded_server(tmp_path_factory.mktemp("server"), **BRISK) as server:
        yield server


@pytest.fixture(scope="session", autouse=True)
def _flush_quickly():
    """Django would make every permission again after each test. Few tests need them."""
    with patch.multiple(
        "django.core.management.commands.flush",
        sql_flush=quick_sql_flush,
        # A content type that stayed in memory would name a row that is gone.
        emit_post_migrate_signal=lambda *_, **__: ContentType.objects.clear_cache(),
    ):
        yield


@pytest.fixture
def permissions(transactional_db):
    emit_post_migrate_signal(verbosity=0, interactive=False, db="default")


@pytest.fixture
def new_tables(db):
    """For a test that counts effort: PostgreSQL would also read the rows that others deleted."""
    connection.ops.execute_sql_flush(sql_flush(no_style(), connection, reset_sequences=False))


@pytest.fixture
def clock(monkeypatch):
    """Time stands still at noon on a Tuesday, until `shift` or `move_to`."""
    with time_machine.travel(datetime(2027, 3, 9, 12, tzinfo=UTC), tick=False) as clock:
        # Both move, so that it is time passing and no step of the system's clock.
        monkeypatch.setattr(server_time, "uptime", time.time)
        monkeypatch.setattr(server_time, "clock", server_time.SteadyClock())
        yield clock


@pytest.fixture
def worker(transactional_db, monkeypatch):
    worker = Worker()
    monkeypatch.setattr("game.live.jobs.publish", worker.receive)
    monkeypatch.setattr("game.play.jobs.gather", worker.receive_finished)
    # Each test gets the same deals on every run.
    seeded = SimpleNamespace(randbelow=Random(1).randrange)
    monkeypatch.setattr("game.solver.drawing.secrets", seeded)
    monkeypatch.setattr("game.solver.drawing.solve", _solve)
    monkeypatch.setattr(solver, "solve_short", _solve_short)
    return worker


@pytest.fixture
def new_player(worker, clock):
    return lambda **options: Player(worker, clock, **options)


@pytest.fixture
def player(new_player):
    return new_player()


@pytest.fixture
def rival(new_player):
    return new_player()


@pytest.fixture
def nobody(new_player):
    return new_player(guest=False)
