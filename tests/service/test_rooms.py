"""Races over sockets, with racers on different processes."""

import secrets

from tests.support.client import Client
from tests.support.processes import eventually
from tests.support.threads import at_once


def everywhere(cluster, players, method, path, **body):
    """Each player makes the request of every process, all at the same moment."""
    tabs = [Client(server.url, player.token) for player in players for server in cluster.web]
    return at_once(*(lambda tab=tab: tab.request(method, path, json=body or None) for tab in tabs))


def test_a_room_runs_over_its_sockets(urls):
    host, guest = (Client(url).as_guest() for url in urls)
    room = f"/rooms/{host.post('/rooms', listed=True, open_boards=True)['code']}"
    with host.socket(room) as hosting, guest.socket(room) as visiting:
        visiting.send(type="join")
        visiting.send(type="start")
        assert visiting.next("error")["code"] == "not_the_host"
        hosting.send(type="settings", variant="no-such-game")
        assert hosting.next("error")["code"] == "unknown_variant"
        hosting.send(type="ready", ready="perhaps")
        assert hosting.next("error")["code"] == "bad_frame"
        hosting.send(type="settings", difficulty="easy")
        visiting.next("room", where=lambda frame: frame["rules"]["key"] == "easy")
        for socket in (hosting, visiting):
            socket.send(type="ready")
        calls = [
            socket.next("room", where=lambda frame: frame["me"] and frame["me"]["racing"])
            for socket in (hosting, visiting)
        ]

    games = [f"/games/{call['me']['game']}" for call in calls]
    with (
        host.socket(games[0]) as first,
        guest.socket(games[1]) as second,
        Client(urls[1]).socket(f"/races/{calls[0]['race']['id']}/boards") as watcher,
    ):
        boards = [
            socket.next("state", where=lambda frame: frame["game"]["board"])["game"]["board"]
            for socket in (first, second)
        ]
        assert boards[0] == boards[1]

        assert first.act(1, "t1-c1") == {"type": "ack", "seq": 1}
        second.next("standings", where=lambda frame: any(row["moves"] for row in frame["rows"]))
        card = boards[0]["columns"][0][-1]
        watcher.next(
            "boards",
            where=lambda frame: any(card in seen["board"]["cells"] for seen in frame["boards"]),
        )
        first.send(type="ghosts")
        assert first.next("ghosts")["ghosts"] == []

        first.act(2, "resign")
        second.act(1, "resign")
        watcher.next("standings", where=lambda frame: frame["phase"] == "finished")


def test_the_queue_pairs_over_sockets_and_forgets_one_who_left(urls):
    gone, first, second = (Client(url).as_guest() for url in (urls[0], *urls))
    with gone.socket("/quick-race") as socket:
        socket.send(type="join", difficulty="medium")
        socket.next("queue", where=lambda frame: frame["state"] == "waiting")
        socket.send(type="leave")
        socket.next("queue", where=lambda frame: frame["state"] == "idle")
    with first.socket("/quick-race") as one, second.socket("/quick-race") as other:
        for socket in (one, other):
            socket.send(type="join", difficulty="medium")
        [race] = {
            socket.next("queue", where=lambda frame: frame["game"])["race"]
            for socket in (one, other)
        }
    racers = {row["username"] for row in gone.get(f"/races/{race}")["standings"]["rows"]}
    assert racers & {gone.username, first.username} == {first.username}


def test_concurrent_requests_give_one_chair_one_race_and_one_attempt(cluster):
    host, *others = players = [Client(cluster.web[0].url).as_guest() for _ in range(5)]
    room = f"/rooms/{host.post('/rooms', difficulty='hard', daily=True)['code']}"
    assert {
        answer.status_code for answer in everywhere(cluster, others, "POST", f"{room}/join")
    } == {200}
    with host.socket(room):  # Present and not ready, so that the race waits for the host.
        everywhere(cluster, others, "POST", f"{room}/ready")

    # The host starts from two tabs while the others open the daily by themselves.
    starts, attempts = at_once(
        lambda: everywhere(cluster, [host], "POST", f"{room}/start"),
        lambda: everywhere(cluster, others, "POST", "/games", mode="daily", difficulty="hard"),
    )
    assert sorted(answer.status_code for answer in starts) == [200, 409]
    assert len({answer.json()["id"] for answer in attempts}) == len(others)
    assert len(host.get(room)["members"]) == len(players)
    daily = host.get(f"/races/{attempts[0].json()['race']}")["standings"]["rows"]
    names = [row["username"] for row in daily]
    assert [names.count(player.username) for player in players] == [1] * len(players)


def test_concurrent_requests_pair_each_player_once_and_rate_each_race_once(cluster):
    players = [Client(cluster.web[0].url).as_guest() for _ in range(10)]
    for player in players:
        account = player.post(
            "/auth/signup", username=player.username, password=secrets.token_hex()
        )
        player.token = account["token"]

    def all_but_an_odd_one_are_matched():
        answers = everywhere(cluster, players, "POST", "/quick-race", difficulty="hard")
        return sum(answer.json()["game"] is None for answer in answers) <= len(cluster.web)

    eventually(all_but_an_odd_one_are_matched, timeout=120)
    states = {player: player.post("/quick-race/leave") for player in players}
    players = [player for player in players if states[player]["game"]]
    races = {states[player]["race"] for player in players}
    fields = [players[0].get(f"/races/{race}")["standings"]["players"] for race in races]
    assert sum(fields) == len(players) >= 9
    assert all(2 <= field <= 8 for field in fields)

    for player in players:
        player.post(f"/games/{states[player]['game']}/actions", seq=1, actions=["resign"])
    for race in races:
        answers = everywhere(cluster, players, "GET", f"/races/{race}")
        assert {answer.json()["phase"] for answer in answers} == {"finished"}
    names = [player.username for player in players]
    counted = cluster.web[0].shell(
        "from django.db.models import Count; from accounts.models import User;"
        f"rated = User.objects.filter(username__in={names});"
        "counts = [Count(name, distinct=True) for name in ('games', 'rating_changes')];"
        "rows = rated.annotate(*counts);"
        "print(set(rows.values_list('games__count', 'rating_changes__count', 'ratings__races')))"
    )
    assert counted == "{(1, 1, 1)}"
