import pytest

from tests.leaderboards.records import Records


@pytest.fixture
def records(db, clock):
    return Records()
