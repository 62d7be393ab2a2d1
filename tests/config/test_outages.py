"""A database that fails outside a view, or is about to."""

from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection

from config.readiness import WriteProbe


def failing(*verbs):
    def execute(run, sql, *more):
        if sql.startswith(verbs):
            raise OperationalError("database or disk is full")
        return run(sql, *more)

    return connection.execute_wrapper(execute)


@pytest.mark.parametrize("path", ["/account", "/api/v1/me"])
@pytest.mark.parametrize("verb", ["SELECT", "UPDATE"])
def test_a_session_that_cannot_be_read_or_renewed(client, django_user_model, path, verb):
    client.force_login(django_user_model.objects.create_user("Keeper", password="four free cells"))
    client.raise_request_exception = False
    with failing(verb):
        answer = client.get(path)
    assert (answer.status_code, answer.headers.get("Retry-After")) == (503, "2")


@pytest.mark.sqlite
def test_readiness_is_checked_once_a_second_and_needs_room(client, db, clock, monkeypatch):
    monkeypatch.setattr("config.monitoring._database", WriteProbe())
    assert client.get("/readyz").status_code == 200
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=4096))
    assert client.get("/readyz").status_code == 200
    clock.shift(1)
    assert client.get("/readyz").status_code == 503
