from datetime import timedelta

import pytest

from accounts.services import sign_up
from tests.accounts.browsers import name_of
from tests.support.accounts import PASSWORD


def test_a_guest_is_remembered_for_a_year_from_their_last_visit(db, client, clock):
    name = client.post("/api/v1/auth/session").json()["username"]
    for _ in range(3):
        clock.shift(timedelta(days=300))
        assert name_of(client) == name
    clock.shift(timedelta(days=366))
    assert name_of(client) is None


@pytest.mark.parametrize("route", ["/api/v1/auth/session", "/signin"])
def test_a_cookie_is_renewed_once_a_day_and_never_set_for_nobody(db, client, clock, route):
    def sets_cookie():
        return bool(client.get("/api/v1/me").cookies.keys() - {"csrftoken"})

    assert not sets_cookie()
    sign_up("Ann", PASSWORD)
    client.post(route, {"username": "Ann", "password": PASSWORD})
    assert not sets_cookie()
    clock.shift(timedelta(days=1))
    assert [sets_cookie(), sets_cookie()] == [True, False]
