"""No page, start or sweep works harder for other people's races."""

import pytest
from django.db import connection
from django.utils import timezone

from benchmarks.growth import races_seed
from benchmarks.growth.guarded_work import guarded_work
from game.races.core.watching import MOST_LISTED
from tests.support.effort import effort_of

ADDED = 150


@pytest.mark.usefixtures("new_tables")
def test_the_database_does_less_than_a_step_for_each_race_that_is_added(worker, clock):
    jobs = guarded_work(history_length=2)

    # So that each round alike has a solo to resign, and a resigned one to purge.
    races_seed.add_to_pool(2)
    jobs["Start a solo"]()
    jobs["Start a solo"]()

    def efforts_after_adding(races):
        races_seed.add_races(races, timezone.now(), finished=True)
        races_seed.add_races(races, timezone.now())
        races_seed.add_to_pool(1)
        if connection.vendor == "postgresql":
            connection.cursor().execute("ANALYZE")
        return {name: effort_of(work) for name, work in jobs.items()}

    few, many = efforts_after_adding(MOST_LISTED), efforts_after_adding(ADDED)

    assert few["History, API"] > 0
    grown = {name: (few[name], many[name]) for name in jobs if many[name] - few[name] >= ADDED // 2}
    assert grown == {}
