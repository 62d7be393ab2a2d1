from datetime import timedelta

import pytest

from game.engine.deals import LAST_DEAL
from game.play.models import Deal, Game
from tests.support.players import error_of


def test_a_numbered_deal_opens_under_any_rules(player):
    game = player.start(deal=1, difficulty="normal")
    assert " ".join(game["board"]["columns"][0]) == "JD KD 2S 4C 3S 6D 6S"
    assert (game["deal"], game["rules"]["key"], game["stars"]) == (1, "medium", None)
    assert player.start(deal=LAST_DEAL, variant="threecell")["rules"]["key"] == "hard"
    assert len(player.start(deal=1, variant="triple")["board"]["columns"]) == 13


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"mode": "practice", "deal": 0}, "deal_out_of_range"),
        ({"mode": "practice", "deal": LAST_DEAL + 1}, "deal_out_of_range"),
        ({"mode": "practice", "deal": "one"}, "invalid"),
        ({"mode": "practice", "variant": "klondike"}, "unknown_variant"),
        ({"mode": "practice", "difficulty": "brutal"}, "unknown_difficulty"),
        ({"mode": "practice", "variant": "big", "difficulty": "easy"}, "no_difficulty"),
        ({"mode": "practice", "time_limit_ms": 0}, "invalid"),
        ({"mode": "solo", "deal": 1}, "invalid"),
        ({"mode": "daily", "variant": "big"}, "no_daily"),
        ({"mode": "race"}, "invalid"),
        ({}, "invalid"),
    ],
)
def test_a_bad_request_stores_nothing(player, body, code):
    assert error_of(player.post("/games", **body)) == (400, code)
    assert not Game.objects.exists()
    assert not Deal.objects.exists()


def test_a_board_may_be_given_as_json_or_as_text(player):
    board = player.start(deal=7)["board"]
    text = "\n".join(" ".join(column) for column in board["columns"])
    for given in (board, text):
        game = player.start(board=given)
        assert (game["board"], game["deal"]) == (board, None)
    assert Deal.objects.filter(number=None).count() == 1

    refused = player.post("/games", mode="practice", board=text.replace("AC", "AD"))
    assert refused.status_code == 400
    assert "AD" in refused.json()["error"]["message"]


def test_a_repeated_idempotency_key_gives_the_same_game(player, rival):
    def start(who):
        return who.post("/games", headers={"Idempotency-Key": "once"}, mode="solo")

    first, again, other = start(player), start(player), start(rival)
    assert [first.status_code, again.status_code, other.status_code] == [201, 200, 201]
    assert first.json()["id"] == again.json()["id"] != other.json()["id"]
    assert again.json()["status"] == "playing"


def test_a_new_solo_game_loses_the_open_one(player):
    first, second = player.start("solo"), player.start("solo", difficulty="hard")
    assert first["board"]["columns"] != second["board"]["columns"]
    assert (player.game(first)["status"], player.game(first)["actions"]) == ("lost", ["resign"])
    assert player.game(second)["status"] == "playing"


def test_drawn_deals_come_from_the_pool_which_is_refilled(player, worker):
    worker.call("analysis.sweep_deals")
    worker.run()
    stocked = Deal.objects.get(pooled=True, rules_key="hard")

    game = player.start(difficulty="hard")
    assert (game["deal"], game["deal_verdict"]) == (stocked.number, "winnable")
    assert game["par"] == len(stocked.solution.split())
    worker.run()
    assert Deal.objects.get(pooled=True, rules_key="hard") != stocked


def test_an_impossible_deal_says_so_and_can_be_played(player, worker):
    game = player.start(deal=11982)
    worker.run()
    played = player.act(game, "t1-c1").json()
    assert (played["deal_verdict"], played["par"], played["status"]) == (
        "impossible",
        None,
        "playing",
    )


def test_a_game_lost_on_time_carries_on_as_practice(player, rival, clock):
    solo = player.start("solo", time_limit_ms=60_000)
    clock.shift(timedelta(seconds=20))
    played = player.act(solo, "t1-c1", "undo", "t2-c1").json()
    assert error_of(player.post("/games", mode="practice", from_game=solo["id"])) == (
        403,
        "guarded",
    )
    clock.shift(timedelta(minutes=5))

    carried = player.start(from_game=solo["id"])
    assert (carried["board"], carried["actions"]) == (played["board"], played["actions"])
    assert (carried["status"], carried["elapsed_ms"]) == ("playing", 20_000)
    assert player.win(carried)["stars"] == 2
    assert player.start(from_game=solo["id"], from_seq=0)["board"] == solo["board"]
    assert error_of(rival.post("/games", mode="practice", from_game=solo["id"]))[0] == 403


def test_a_new_solo_can_be_told_not_to_forfeit_one_with_a_move_made(player):
    def start_gently():
        return player.post("/games", mode="solo", forfeit=False)

    player.start("solo")
    game = start_gently().json()
    player.act(game, "t1-c1")
    refusal = start_gently().json()["error"]
    assert (refusal["code"], refusal["game"]) == ("would_forfeit", game["id"])
    assert player.game(game)["status"] == "playing"


def test_a_game_that_is_carried_on_from_a_pause_is_not_paused(player):
    game = player.act(player.start(deal=1), "t1-c1", "pause").json()
    assert player.start(from_game=game["id"])["actions"] == ["t1-c1"]
