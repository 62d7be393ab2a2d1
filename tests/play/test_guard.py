import json
from datetime import UTC, datetime, timedelta
from itertools import product

import pytest

from game.engine import likeness
from game.engine.deals import deal_board
from game.engine.variants import MEDIUM
from game.play.models import Fingerprint, Game
from tests.support.players import error_of
from tests.support.winning import winning_steps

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


def test_nor_through_a_pasted_board(player, rival, won):
    practice = rival.start(board=won["start"], variant="relaxed")
    assert (player.game(practice)["guarded"], player.game(practice)["board"]) == (True, None)


def test_a_pasted_board_that_gives_nothing_away_is_looked_up_only_once(player, won, monkeypatch):
    game = player.start(board=deal_board(1, MEDIUM).to_json())
    monkeypatch.delattr(likeness, "fingerprints_within")
    assert player.act(game, "t1-c1").json()["guarded"] is False


def test_a_guests_later_win_does_not_open_the_accounts_own_attempt(player, rival, clock):
    credentials = {"username": "Scout", "password": "four free cells"}
    rival.post("/auth/signup", **credentials)
    attempt = rival.act(rival.start("daily"), "t1-c1").json()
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


def test_a_solo_deal_is_kept_from_everyone_while_open(player, rival, nobody, worker, clock):
    solo = player.start("solo")
    clock.shift(timedelta(days=2))
    worker.run()
    for viewer in (player, rival, nobody):
        assert viewer.game(solo)["deal"] is None
        assert error_of(viewer.get(f"/deals/{number_of(solo)}/solution")) == GUARDED
        assert viewer.http.get(f"/deal/{number_of(solo)}/solution").status_code == 403
    assert nobody.game(solo)["board"] is None
    for viewer, naming in product(
        (player, rival), ({"deal": number_of(solo)}, {"board": solo["board"]})
    ):
        assert error_of(viewer.post("/games", mode="practice", **naming)) == GUARDED
        assert error_of(viewer.post("/solves", **naming)) == GUARDED

    assert player.act(solo, "resign").json()["deal"] == number_of(solo)
    assert rival.start(deal=number_of(solo))["board"] == solo["board"]
    assert rival.start(board=solo["board"])["board"] == solo["board"]


@pytest.mark.parametrize("mode", ["daily", "solo"])
def test_no_disguise_gets_a_deal_past_the_guard(player, rival, mode):
    game = player.start(mode)
    for variant, disguise in (
        ("inverted", ("A23456789TJQK", "KQJT98765432A")),
        ("selective", ("A23456789TJQK", "56789TJQKA234")),
        ("bakers-game", ("CDHS", "DCHS")),
    ):
        board = json.loads(json.dumps(game["board"]).translate(str.maketrans(*disguise)))
        assert error_of(rival.post("/solves", board=board, variant=variant)) == GUARDED

    steps = winning_steps(game)
    half_played = player.act(game, *steps[: len(steps) // 2]).json()["board"]
    assert error_of(rival.post("/solves", board=half_played)) == GUARDED


def test_a_late_position_is_kept_from_its_own_player(player):
    solo = player.start("solo")
    late = player.act(solo, *winning_steps(solo)[:-1]).json()["board"]
    assert error_of(player.post("/solves", board=late)) == GUARDED


def test_a_pasted_board_is_compared_with_none_of_many_open_deals(new_player, monkeypatch):
    for _ in range(20):
        new_player().start("solo", difficulty="easy")
    compared = []
    monkeypatch.setattr(likeness, "comes_from", lambda *boards: compared.append(boards))
    assert new_player().post("/solves", board=deal_board(1, MEDIUM).to_json()).status_code == 202
    assert compared == []


def test_fingerprints_last_as_long_as_the_guard(player, rival, worker, clock):
    player.start("daily")
    clock.shift(timedelta(days=2))
    player.act(player.start("solo"), "resign")
    solo = player.start("solo")
    worker.call("analysis.purge_fingerprints")
    assert set(Fingerprint.objects.values_list("deal__number", flat=True)) == {number_of(solo)}
    assert error_of(rival.post("/solves", board=solo["board"])) == GUARDED
