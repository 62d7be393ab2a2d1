from datetime import timedelta

import pytest
from django.core.management import call_command

from tests.support.accounts import sign_in, signed_up


@pytest.fixture
def ann(new_player):
    return signed_up(new_player(), "Ann")


def attempt(player, kind):
    """Takes a minute."""
    game = player.start("daily")
    if kind == "won":
        return player.win(game, seconds=60)
    player.clock.shift(timedelta(seconds=60))
    actions = {"unmoved": [], "moved": ["t1-c1"], "lost": ["t1-c1", "resign"]}[kind]
    return player.act(game, *actions).json() if actions else game


@pytest.mark.parametrize(
    ("first", "guests", "accounts", "counts", "time_ms"),
    [
        ("guest", "moved", "won", "account", 60_000),
        ("guest", "won", "won", "account", 60_000),
        ("account", "won", "won", "account", 60_000),
        ("account", "won", "unmoved", "guest", 120_000),
        ("guest", "won", "unmoved", "guest", 60_000),
        ("guest", "won", "moved", "guest", 60_000),
        ("account", "won", "lost", "account", None),
        ("account", "won", "moved", "account", None),
        ("guest", "moved", "moved", "account", None),
    ],
)
def test_which_of_two_attempts_at_a_daily_counts(
    ann, player, first, guests, accounts, counts, time_ms
):
    plays = {"guest": (player, guests), "account": (ann, accounts)}
    games = {who: attempt(*plays[who]) for who in sorted(plays, key=lambda who: who != first)}
    [note] = sign_in(player, "Ann").json()["merged"]

    code = "attempt_replaced" if counts == "guest" else "second_attempt"
    assert (note["code"], note["game"]) == (code, games["guest"]["id"])
    kept = games.pop(counts)
    assert ann.start("daily")["id"] == kept["id"]
    assert [ann.game(other)["mode"] for other in games.values()] == ["practice"]
    board = ann.get("/leaderboards/daily").json()["results"]
    assert [(row["game"], row["time_ms"]) for row in board] == [(kept["id"], time_ms)] * bool(
        time_ms
    )
    assert ann.get("/players/Ann").json()["streak"]["current"] == bool(time_ms)
    call_command("rebuild_leaderboards", "--check")


def test_a_guests_open_attempt_runs_on_from_the_accounts_first_look(ann, player):
    attempt(ann, "unmoved")
    game = attempt(player, "moved")
    sign_in(player, "Ann")
    assert ann.game(game)["elapsed_ms"] == 120_000
    assert ann.win(game, seconds=30)["time_ms"] == 150_000


def test_two_open_solos_make_no_loss_and_may_share_an_idempotency_key(ann, player):
    own, brought = (
        each.act(
            each.post("/games", {"Idempotency-Key": "one"}, mode="solo").json(), "t1-c1"
        ).json()
        for each in (ann, player)
    )
    [note] = sign_in(player, "Ann").json()["merged"]
    assert (note["code"], note["game"]) == ("second_solo", brought["id"])
    games = [ann.game(own), ann.game(brought)]
    assert [(game["mode"], game["status"]) for game in games] == [
        ("solo", "playing"),
        ("practice", "playing"),
    ]


def test_an_unmoved_solo_gives_way_in_silence(ann, player):
    ann.start("solo")
    brought = player.act(player.start("solo"), "t1-c1").json()
    assert sign_in(player, "Ann").json()["merged"] == []
    assert ann.win(brought)["mode"] == "solo"
    assert ann.get("/players/Ann").json()["records"][1]["played"] == 1
