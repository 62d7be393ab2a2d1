from datetime import timedelta

import pytest

from common import server_time
from game.learning.puzzles import supply
from game.learning.puzzles.models import Puzzle
from game.play.models import Game
from tests.puzzles.plain_search import fewest_moves
from tests.puzzles.puzzling import attempt
from tests.races.racing import ok, open_room, race_in


def test_a_new_server_has_five_hundred_at_its_first_request(nobody, worker):
    ok(nobody.get("/puzzles/next"))
    stocked = Puzzle.objects.count()
    assert stocked >= 500
    worker.call("analysis.top_up_puzzles")
    assert Puzzle.objects.count() == stocked


def test_a_worker_replaces_those_that_have_been_tried(player, worker, few_starters, monkeypatch):
    attempt(player, ok(player.get("/puzzles/next")), [])
    stocked = Puzzle.objects.count()
    monkeypatch.setattr(supply, "UNTRIED_WANTED", stocked)
    for _ in range(2):
        worker.call("analysis.top_up_puzzles")
        assert Puzzle.objects.count() == stocked + 1


@pytest.fixture
def sources(few_starters, monkeypatch):
    """Tops up from games alone, and gives the deals that puzzles have come from."""
    monkeypatch.setattr(supply.Maker, "from_simulated_play", lambda *_: iter(()))

    def sources():
        for seed in range(4):
            supply.top_up(server_time.now(), seed)
        return list(Puzzle.objects.exclude(deal=None).values_list("deal", flat=True))

    return sources


def deal_of(game):
    return Game.objects.get(pk=game["id"]).deal


def test_a_daily_gives_one_puzzle_and_only_once_its_guard_has_lifted(player, rival, clock, sources):
    won = player.win(player.start("daily"))
    rival.win(rival.start("daily"))
    # Its winner may practise the same deal, which gives it away as well.
    player.win(player.start(deal=deal_of(won).number, difficulty="easy"))
    assert sources() == []

    Game.objects.filter(terms_key="practice").update(origin="imported")
    clock.move_to(deal_of(won).guarded_until + timedelta(seconds=1))
    assert sources() == [deal_of(won).pk]
    problem = Puzzle.objects.get(deal=deal_of(won)).problem
    assert fewest_moves(problem.to_json()) == problem.par


def test_an_open_game_and_an_unlisted_rooms_race_give_none(player, rival, clock, sources):
    games = race_in(open_room(player, rival), player, rival)
    for racer, game in zip((player, rival), games, strict=True):
        racer.win(game)
    clock.shift(timedelta(days=1))
    solo = player.start("solo")
    player.act(solo, "t1-c1", "t2-c2", "t3-c3", "t4-c4")
    assert sources() == []
    won = rival.win(rival.start("solo"))
    assert sources() == [deal_of(won).pk]
