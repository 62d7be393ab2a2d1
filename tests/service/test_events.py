"""`/ws/events`, in both deployments."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.helpers import close_code
from tests.engine.samples import WINNING_LOG
from tests.support.client import Client

TYPES = ("win", "record", "leader", "daily_closed")


def win(player):
    game_id = player.post("/games", mode="practice", deal=1)["id"]
    player.post(f"/games/{game_id}/actions", seq=1, actions=WINNING_LOG)
    return player.game_when(game_id, "won")["id"]


def read_until_told(socket, game_ids):
    events = []
    while not set(game_ids) <= {event.get("game") for event in events}:
        events.append(socket.next(*TYPES))
    return events


def test_a_socket_resumes_on_any_process_with_what_polling_gives(urls):
    one, other = (Client(url).as_guest() for url in urls)
    earlier = win(one)
    start = one.get("/events", limit=1)["latest_id"]
    with one.socket(f"/events?after={start}") as socket:
        events = read_until_told(socket, [win(other)])
    missed = win(one)
    with (
        other.socket(f"/events?after={events[-1]['id']}") as socket,
        one.socket(f"/events?after={start}") as behind,
        ThreadPoolExecutor(4) as threads,
    ):
        together = list(threads.map(win, [one, other, one, other]))
        events += read_until_told(socket, [missed, *together])
        assert read_until_told(behind, [missed, *together]) == events
    assert events == other.get("/events", after=start)["results"][: len(events)]
    assert earlier not in str(events)


def test_a_socket_can_ask_for_some_types_with_a_ticket(server):
    player = Client(server.url).as_guest()
    start, ticket = player.get("/events")["latest_id"], player.post("/auth/ticket")["ticket"]
    with (
        Client(server.url).socket(f"/events?after={start}&type=win&ticket={ticket}") as wins,
        player.socket(f"/events?after={start}&type=record&type=leader") as bests,
    ):
        game_id = win(player)
        read_until_told(wins, [game_id])
        bests.send(type="ping")
        assert bests.next("win", "pong")["type"] == "pong"


@pytest.mark.parametrize(
    ("query", "code", "closed"),
    [
        ("after=soon", "invalid", 4400),
        ("type=gossip", "invalid", 4400),
        ("after=999999999", "unknown_event", 4409),
    ],
)
def test_a_socket_says_why_it_cannot_resume(server, query, code, closed):
    with Client(server.url).socket(f"/events?{query}") as socket:
        assert (socket.next("error")["code"], close_code(socket)) == (code, closed)
