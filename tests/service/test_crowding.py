"""A real server's shared pages, and its line."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.client import Client
from tests.support.crowding import jammed
from tests.support.processes import eventually
from tests.support.servers import embedded_server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with embedded_server(tmp_path_factory.mktemp("crowding"), FREECELL_HTTP_THREADS="4") as server:
        yield server


def made_at(page):
    return re.search(r'data-remaining-ms="(\d+)"', page.text)[1]


def test_nobodies_share_a_page_and_a_player_neither_gets_it_nor_gives_theirs(server):
    with httpx.Client(base_url=server.url) as nobody, httpx.Client(base_url=server.url) as player:
        player.headers["X-CSRFToken"] = player.get("/api/v1/me").cookies["csrftoken"]
        name = player.post("/api/v1/auth/session").json()["username"]
        for _ in range(2):
            assert name in player.get("/").text
            assert name not in nobody.get("/").text
        eventually(lambda: made_at(nobody.get("/")) == made_at(nobody.get("/")))
        first = made_at(nobody.get("/"))
        eventually(lambda: made_at(nobody.get("/")) != first)
        assert nobody.get("/", headers={"Host": "other.test"}).status_code == 400
        assert "content-encoding" not in nobody.get("/", headers={"Accept-Encoding": ""}).headers


@pytest.mark.parametrize("name", ["base.css", "site.pack.js"])
def test_a_static_file_is_the_same_from_memory_however_it_is_compressed(server, name):
    address = server.url + re.search(f'/static/[^"]+{name}', httpx.get(server.url).text)[0]
    ways = ("gzip, br", "gzip", "") * 2
    answers = [httpx.get(address, headers={"Accept-Encoding": way}) for way in ways]
    encodings = [answer.headers.get("content-encoding") for answer in answers]
    assert encodings == ["br", "gzip", None] * 2
    assert len({answer.text for answer in answers}) == 1
    assert all("immutable" in answer.headers["cache-control"] for answer in answers)


def test_when_full_it_starts_no_game_and_says_when_to_come_back_but_play_gets_through(server):
    seated, late, gone = (Client(server.url).as_guest() for _ in range(3))
    path = f"/games/{seated.post('/games', mode='daily')['id']}"
    with jammed(server), ThreadPoolExecutor() as threads:
        page = threads.submit(httpx.get, f"{server.url}/signin")
        form = threads.submit(httpx.post, f"{server.url}/signin")
        refused = late.request("POST", "/games", json={"mode": "daily"})
        assert seated.get(path)["status"] == "playing"
        with pytest.raises(httpx.TimeoutException):
            gone.request("POST", "/games", json={"mode": "daily"}, timeout=0.2)

    assert (refused.status_code, refused.json()["error"]["code"]) == (503, "busy")
    assert 2 <= int(refused.headers["Retry-After"]) <= 20
    assert "freecell_waiting" in refused.cookies
    assert (page.result().status_code, "Refresh" in page.result().headers) == (503, True)
    assert (form.result().status_code, "Refresh" in form.result().headers) == (503, False)
    for player in (late, gone):
        assert player.request("POST", "/games", json={"mode": "daily"}).status_code == 201


def test_an_endless_head_is_refused(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as raw:
        raw.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\nX: " + b"x" * 40_000)
        assert raw.recv(4096).startswith(b"HTTP/1.1 400 ")
