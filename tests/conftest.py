from datetime import UTC, datetime
from random import Random
from types import SimpleNamespace

import pytest
import time_machine
from hypothesis import HealthCheck, settings

from config.tuning import collect_garbage_rarely
from tests.support.players import Player
from tests.support.servers import embedded_server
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
_FIRST = ("tests/service/test_faults.py", "tests/browser/", "tests/service/", "tests/operations/")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in _FIRST])


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The real `serve`, shared by the tests that do not need one to themselves."""
    with embedded_server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def clock():
    """Time stands still at noon on a Tuesday, until `shift` or `move_to`."""
    with time_machine.travel(datetime(2027, 3, 9, 12, tzinfo=UTC), tick=False) as clock:
        yield clock


@pytest.fixture
def worker(transactional_db, monkeypatch):
    worker = Worker()
    monkeypatch.setattr("game.play.jobs.publish", worker.receive)
    monkeypatch.setattr("game.play.jobs.gather", worker.receive_finished)
    # Each test gets the same deals on every run.
    seeded = SimpleNamespace(randbelow=Random(1).randrange)
    monkeypatch.setattr("game.solver.drawing.secrets", seeded)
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
