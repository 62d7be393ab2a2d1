import json
from datetime import UTC, datetime, timedelta

import pytest

from game.play.models import Game
from tests.support.players import error_of

GUARDED = (403, "guarded")


def number_of(game):
    return Game.objects.get(pk=game["id"]).deal.number


@pytest.fixture
def won(rival):
    return rival.win(rival.start("daily"))


def test_a_daily_shows_only_progress_to_those_who_have_not_won_it(player, nobody, won):
    player.act(player.start("daily"), "resign")
    for viewer in (player, nobody):
        seen = viewer.game(won)
        assert [seen[field] for field in ("deal", "start", "board", "actions")] == [None] * 4
        assert (seen["guarded"], seen["moves"]) == (True, won["moves"])
        assert error_of(viewer.get(f"/games/{won['id']}/replay")) == GUARDED
        assert error_of(viewer.get("/leaderboards/deal", deal=won["deal"])) == GUARDED


def test_a_player_always_has_their_own_game_but_not_its_number(player):
    game = player.start("daily")
    replay = player.get(f"/games/{game['id']}/replay").json()
    assert (game["deal"], replay["deal"], replay["start"]) == (None, None, game["board"])


def test_the_guard_is_on_the_deal_however_it_is_named(player, won):
    game = player.start("daily")
    part_played = player.act(game, "t1-c1", "t2-c2", "t3-c3").json()["board"]
    mirrored = game["board"] | {"columns": game["board"]["columns"][::-1]}
    recoloured = json.loads(json.dumps(game["board"]).translate(str.maketrans("CSDH", "HDCS")))
    for naming in (
        {"board": recoloured},
        {"deal": won["deal"]},
        {"deal": won["deal"], "difficulty": "easy"},
        {"deal": won["deal"], "variant": "seven-by-five"},
        {"board": game["board"]},
        {"board": game["board"], "variant": "relaxed"},
        {"board": mirrored},
        {"board": part_played},
    ):
        assert error_of(player.post("/games", mode="practice", **naming)) == GUARDED
        assert error_of(player.post("/submissions", solution="t4-c4", **naming)) == GUARDED
    assert error_of(player.post("/games", mode="practice", from_game=game["id"])) == GUARDED


def test_other_deals_stay_open(player, won):
    for number in range(1, 11):
        assert player.start(deal=number, variant="triple")["deal"] == number


def test_a_winner_cannot_leak_the_daily_through_practice(player, rival, won):
    practice = rival.start(deal=won["deal"], difficulty="easy")
    assert (player.game(practice)["board"], player.game(practice)["deal"]) == (None, None)


def test_a_guests_later_win_does_not_open_the_accounts_own_attempt(player, rival, clock):
    credentials = {"username": "Scout", "password": "four free cells"}
    rival.post("/auth/signup", **credentials)
    attempt = rival.start("daily")
    clock.shift(timedelta(seconds=1))
    player.win(player.start("daily"))
    assert player.post("/auth/login", **credentials).status_code == 200
    assert (rival.game(attempt)["status"], rival.game(attempt)["deal"]) == ("playing", None)


def test_winning_lifts_the_guard(player, won):
    player.win(player.start("daily"))
    assert player.get(f"/games/{won['id']}/replay").json()["deal"] == won["deal"]
    assert player.start(deal=won["deal"])["board"] == won["start"]


def test_the_guard_lifts_for_all_an_hour_after_midnight(nobody, won, clock):
    clock.move_to(datetime(2027, 3, 10, 0, 59, 59, tzinfo=UTC))
    assert nobody.game(won)["deal"] is None
    clock.move_to(datetime(2027, 3, 10, 1, tzinfo=UTC))
    assert nobody.game(won)["deal"] == won["deal"]


def test_a_solo_deal_is_kept_from_its_player_while_open(player):
    solo = player.start("solo")
    assert solo["deal"] is None
    for naming in ({"deal": number_of(solo)}, {"board": solo["board"]}):
        assert error_of(player.post("/games", mode="practice", **naming)) == GUARDED
    assert player.act(solo, "resign").json()["deal"] == number_of(solo)
    assert player.start(deal=number_of(solo))["board"] == solo["board"]
