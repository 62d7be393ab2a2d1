import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from redis import Redis

from common.api.counters import LocalCounters, SharedCounters
from common.shared_redis import SharedRedis
from tests.support.processes import eventually
from tests.support.servers import redis


@pytest.fixture
def broker(tmp_path):
    with redis(tmp_path) as broker:
        yield broker


def counted_at_once(counters, times):
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(len(counters)) as threads:
            counts = threads.map(lambda each: each.add_one("key", 600), counters * times)
            return sorted(count.uses for count in counts)
    finally:
        sys.setswitchinterval(interval)


def test_threads_lose_no_count():
    assert counted_at_once([LocalCounters()] * 4, 200) == list(range(1, 801))


def test_counts_in_redis_are_shared_and_none_is_lost(broker, monkeypatch):
    monkeypatch.setattr("common.shared_redis._TIMEOUT_SECONDS", 30)
    assert counted_at_once([SharedCounters(SharedRedis(broker.url)) for _ in range(4)], 50) == list(
        range(1, 201)
    )


def test_a_count_ends_with_its_own_window(clock):
    counters = LocalCounters()
    counters.add_one("long", 600)
    counters.add_one("short", 60)
    clock.shift(timedelta(seconds=60))
    assert (counters.add_one("long", 600).uses, counters.add_one("short", 60).uses) == (2, 1)


@pytest.mark.parametrize("fault", [signal.SIGSTOP, signal.SIGKILL], ids=["frozen", "dead"])
def test_counting_goes_on_without_redis_and_returns_to_it(broker, caplog, fault):
    counters = SharedCounters(SharedRedis(broker.url))
    broker.signal_all(fault)
    assert [counters.add_one("key", 600).uses for _ in range(3)] == [1, 2, 3]
    assert caplog.text.count("Redis is away") == 1

    def is_back():
        counters._resting_until = 0
        counters.add_one("key", 600)
        return Redis.from_url(broker.url).exists("freecell:limits:key")

    broker.kill()
    broker.start()
    eventually(is_back)
