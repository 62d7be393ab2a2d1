from datetime import timedelta


def name_of(client):
    return client.get("/api/v1/me").json()["username"]


def test_a_guest_is_remembered_for_a_year_from_their_last_visit(db, client, clock):
    name = client.post("/api/v1/auth/session").json()["username"]
    for _ in range(3):
        clock.shift(timedelta(days=300))
        assert name_of(client) == name
    clock.shift(timedelta(days=366))
    assert name_of(client) is None


def test_a_session_is_written_once_a_day_and_never_for_nobody(db, client, clock):
    def sets_cookie():
        return "sessionid" in client.get("/api/v1/me").cookies

    assert not sets_cookie()
    client.post("/api/v1/auth/session")
    assert not sets_cookie()
    clock.shift(timedelta(days=1))
    assert [sets_cookie(), sets_cookie()] == [True, False]
