"""However a transaction ends, the next thread gets its turn."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from accounts.models import User
from leaderboards.models import Streak

pytestmark = pytest.mark.sqlite


@pytest.fixture
def write_elsewhere(transactional_db, monkeypatch):
    def write():
        try:
            with transaction.atomic():
                return User.objects.create(username="next")
        finally:
            connection.close()

    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.2)
    with ThreadPoolExecutor(1) as thread:
        yield lambda: thread.submit(write).result()


def test_a_thread_waits_only_so_long_and_gets_its_turn_after_a_commit(write_elsewhere):
    with transaction.atomic(), pytest.raises(OperationalError, match="locked"):
        write_elsewhere()

    assert write_elsewhere().pk


def test_after_a_rollback(write_elsewhere):
    with transaction.atomic():
        transaction.set_rollback(True)

    assert write_elsewhere().pk


def test_after_a_commit_that_fails(write_elsewhere):
    with pytest.raises(IntegrityError), transaction.atomic():
        Streak.objects.create(player_id=404, last_day="2027-01-01", best_day="2027-01-01")

    assert write_elsewhere().pk


def test_after_a_connection_closes_in_mid_transaction(write_elsewhere):
    with transaction.atomic():
        connection.close()
        assert write_elsewhere().pk
