"""A database that can be read but not written."""

import sys
from contextlib import contextmanager

import httpx
import psutil
import psycopg
import pytest

from tests.support.processes import eventually
from tests.support.servers import Server, postgres, skip_first_start

CREDENTIALS = {"username": "Keeper", "password": "four free cells"}


@contextmanager
def serving(folder, **env):
    server = Server(folder, **env)
    try:
        server.start()
        httpx.post(f"{server.url}/api/v1/auth/signup", json=CREDENTIALS).raise_for_status()
        yield server
    finally:
        server.kill()


def readiness(server):
    return httpx.get(f"{server.url}/readyz").status_code


def send_form(server, path, **fields):
    with httpx.Client(base_url=server.url, timeout=30) as browser:
        csrf = browser.get("/signin").cookies["csrftoken"]
        return browser.post(path, data=fields | {"csrfmiddlewaretoken": csrf})


def assert_every_write_is_put_off(server):
    newcomer = {"username": "Newcomer", "password": "eight piles", "repeated": "eight piles"}
    api = httpx.post(f"{server.url}/api/v1/auth/guest")
    pages = [send_form(server, "/signin", **CREDENTIALS), send_form(server, "/signup", **newcomer)]
    for answer in (api, *pages):
        assert (answer.status_code, answer.headers.get("Retry-After")) == (503, "2"), answer.url
        assert api.json()["error"]["message"] in answer.text
    eventually(lambda: readiness(server) == 503, timeout=5)


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process.")
def test_on_sqlite(tmp_path):
    skip_first_start(tmp_path)
    with serving(tmp_path) as server:
        assert readiness(server) == 200
        process = psutil.Process(server.pid)
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        # Less than one page of the database.
        process.rlimit(psutil.RLIMIT_FSIZE, (4000, limits[1]))
        assert_every_write_is_put_off(server)

        process.rlimit(psutil.RLIMIT_FSIZE, limits)
        eventually(lambda: readiness(server) == 200, timeout=5)
        assert send_form(server, "/signin", **CREDENTIALS).status_code == 302


def test_on_postgresql_which_its_host_has_made_read_only(tmp_path):
    with (
        postgres(migrated=True) as database,
        serving(tmp_path, DATABASE_URL=database.url) as server,
    ):
        with psycopg.connect(database.url, autocommit=True) as host:
            host.execute("ALTER SYSTEM SET default_transaction_read_only = on")
            host.execute("SELECT pg_reload_conf()")
            eventually(lambda: host.execute("SHOW transaction_read_only").fetchone() == ("on",))
        assert_every_write_is_put_off(server)
