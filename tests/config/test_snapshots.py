from itertools import count

import pytest

from common.shared_redis import SharedRedis
from game.live import snapshots
from game.live.snapshots import for_all_processes
from tests.support.processes import eventually
from tests.support.servers import redis


@pytest.fixture
def broker(tmp_path, monkeypatch):
    with redis(tmp_path) as broker:
        # A connection of its own for each call, as another process would have.
        monkeypatch.setattr(snapshots, "shared_redis", lambda: SharedRedis(broker.url))
        yield broker


def test_one_process_reads_for_all_until_the_snapshot_is_old(broker, monkeypatch):
    readings = count(1)
    monkeypatch.setattr(snapshots, "FRESH_MS", 2000)
    assert [for_all_processes("a", readings.__next__) for _ in range(3)] == [1, 1, 1]
    assert for_all_processes("b", readings.__next__) == 2
    eventually(lambda: for_all_processes("a", readings.__next__) == 3)


def test_while_one_is_reading_the_others_take_the_last_snapshot(broker, monkeypatch):
    monkeypatch.setattr(snapshots, "FRESH_MS", 1)
    assert for_all_processes("a", lambda: "old") == "old"
    meanwhile = []

    def read_slowly():
        meanwhile.append(for_all_processes("a", lambda: "needless"))
        return "new"

    eventually(lambda: for_all_processes("a", read_slowly) == "new")
    assert meanwhile == ["old"]


def test_without_redis_each_process_reads_for_itself(broker):
    readings = count(1)
    broker.kill()
    assert [for_all_processes("a", readings.__next__) for _ in range(2)] == [1, 2]
