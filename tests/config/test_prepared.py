from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import CharField, DateTimeField
from django.utils import timezone

from accounts.models import User
from common.prepared import Blank, PreparedQuery

pytestmark = pytest.mark.usefixtures("transactional_db")


@pytest.fixture
def find():
    return PreparedQuery(
        lambda: User.objects.filter(
            is_active=True,
            username=Blank("name", CharField()),
            date_joined__lte=Blank("by", DateTimeField()),
        )
    ).first


def test_each_run_takes_its_own_values_and_reads_afresh(find):
    first, second = (User.objects.create(username=name) for name in ("first", "second"))
    now = timezone.now()

    assert find(name="first", by=now) == first
    assert find(name="second", by=now).date_joined == second.date_joined
    assert find(name="second", by=second.date_joined - timedelta(microseconds=1)) is None
    assert find(name="' OR ''='", by=now) is None
    User.objects.filter(pk=first.pk).update(is_active=False)
    assert find(name="first", by=now) is None


def test_threads_do_not_see_each_others_values(find):
    names = [User.objects.create(username=f"player{number}").username for number in range(4)]

    def names_found(name):
        try:
            return {find(name=name, by=timezone.now()).username for _ in range(100)}
        finally:
            connection.close()

    with ThreadPoolExecutor(len(names)) as threads:
        assert list(threads.map(names_found, names)) == [{name} for name in names]
