import time

from tests.support.client import Client
from tests.support.winning import wait_until_plausible, winning_steps


def row_of(player, rows):
    return next((row for row in rows if row["username"] == player.username), {})


def sees(socket, player, **figures):
    socket.next(
        "standings", where=lambda frame: figures.items() <= row_of(player, frame["rows"]).items()
    )


def test_two_guests_race_the_daily(urls):
    first, second = (Client(url).as_guest() for url in urls)
    games = [player.post("/games", mode="daily", difficulty="easy") for player in (first, second)]
    began = time.monotonic()
    assert games[0]["board"] == games[1]["board"]
    assert [game["deal"] for game in games] == [None, None]
    assert games[0]["deal_verdict"] == "winnable"
    *steps, finish = winning_steps(games[0])
    replay = f"/games/{games[0]['id']}/replay"

    with (
        first.socket(f"/games/{games[0]['id']}") as first_socket,
        second.socket(f"/games/{games[1]['id']}") as second_socket,
        second.socket("/leaderboards") as boards,
    ):
        # The first plays over the socket and the second over REST, with one undo.
        for seq, step in enumerate(steps, start=1):
            assert first_socket.act(seq, step) == {"type": "ack", "seq": seq}
        sees(second_socket, first, moves=len(steps))
        detour = [steps[0], "undo", *steps]
        second.post(f"/games/{games[1]['id']}/actions", seq=1, actions=detour)
        sees(first_socket, second, moves=len(steps) + 1)

        wait_until_plausible([*detour, finish], began)
        first_socket.act(len(steps) + 1, finish)
        won = first_socket.game_when("won")
        assert (won["stars"], won["flagged"]) == (3, False)
        assert won["deal"] is not None
        sees(second_socket, first, status="won", home=52, stars=3, time_ms=won["time_ms"])
        assert boards.next("leaderboards") == {"type": "leaderboards", "rules": "easy"}
        assert second.request("GET", replay).status_code == 403

        assert second_socket.act(len(detour) + 1, finish)["type"] == "ack"
        assert second_socket.game_when("won")["stars"] == 2

    for board in ("daily", "global"):
        rows = second.get(f"/leaderboards/{board}", difficulty="easy")["results"]
        assert row_of(first, rows)["rank"] < row_of(second, rows)["rank"]
        assert row_of(first, rows)["time_ms"] == won["time_ms"]
        two_stars = first.get(f"/leaderboards/{board}", difficulty="easy", stars=2)["results"]
        assert row_of(second, two_stars)["game"] == games[1]["id"]
        assert not row_of(first, two_stars)
        assert not row_of(first, first.get(f"/leaderboards/{board}", difficulty="hard")["results"])

    watched = second.get(replay)["actions"]
    assert [entry["action"] for entry in watched] == [*steps, finish]
    assert watched[-1]["at_ms"] == won["time_ms"]
