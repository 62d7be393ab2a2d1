from datetime import timedelta

import pytest

from game.engine.board import Board
from game.engine.formats.solutions import read_solution
from game.engine.replay import replay
from game.engine.variants import MEDIUM
from game.play.models import Deal, Game
from game.reviews.models import Solve
from tests.engine.samples import DEAL_1
from tests.reviews.games import START
from tests.support.players import error_of


def solved(player, **body):
    asked = player.post("/solves", **body)
    assert (asked.status_code, asked.json()["verdict"]) == (202, None)
    player.worker.run()
    return player.get(f"/solves/{asked.json()['id']}").json()


def test_a_deal_gets_its_verdict_par_and_solution(nobody, worker):
    deal = nobody.get("/deals/1").json()
    assert (Board.from_json(deal["board"]), deal["verdict"], deal["par"]) == (START, None, None)
    assert nobody.get("/deals/1/solution").status_code == 202
    worker.run()

    deal, solution = nobody.get("/deals/1").json(), nobody.get("/deals/1/solution").json()
    assert (deal["verdict"], deal["par"]) == ("winnable", len(solution["moves"]))
    assert replay(START, MEDIUM, solution["moves"]).state.won
    assert read_solution(solution["standard"], START, MEDIUM) == solution["moves"]


def test_an_impossible_deal_has_no_solution(nobody, worker):
    nobody.get("/deals/11982")
    worker.run()

    answer = nobody.get("/deals/11982/solution").json()
    assert answer == {"verdict": "impossible", "moves": [], "standard": None}


@pytest.mark.parametrize("number", [0, 2**33, 10**30])
def test_a_number_out_of_range_stores_nothing(nobody, number):
    assert error_of(nobody.get(f"/deals/{number}")) == (400, "deal_out_of_range")
    assert not Deal.objects.exists()


def test_a_posted_board_is_solved_within_its_budget_and_forgotten_in_a_day(player, worker, clock):
    solve = solved(player, board=DEAL_1, budget=30_000)

    assert (solve["status"], solve["verdict"]) == ("done", "winnable")
    assert replay(START, MEDIUM, solve["moves"]).state.won
    assert 0 < solve["positions"] <= 30_000
    assert not Deal.objects.exists()

    clock.shift(timedelta(days=1))
    assert error_of(player.get(f"/solves/{solve['id']}")) == (404, "not_found")
    worker.call("analysis.sweep_reviews")
    assert not Solve.objects.exists()


@pytest.mark.parametrize("number", [210, 282])
def test_a_spent_budget_is_unknown_and_never_impossible(player, number):
    assert solved(player, deal=number, variant="onecell", budget=20)["verdict"] == "unknown"
    assert solved(player, deal=number, variant="onecell")["verdict"] == "winnable"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "invalid"),
        ({"deal": 1, "budget": 2_000_001}, "invalid"),
        ({"board": DEAL_1.replace("5S", "7H")}, "doubled_card"),
    ],
)
def test_a_bad_solve_stores_nothing(player, body, code):
    assert error_of(player.post("/solves", **body)) == (400, code)
    assert not Solve.objects.exists()


def test_solves_are_rate_limited(player, settings):
    settings.LIMITS_ON, settings.LIMIT_RATES = True, {"ANALYSES": "2/m"}
    answers = [player.post("/solves", deal=1) for _ in range(3)]

    assert [answer.status_code for answer in answers] == [202, 202, 429]
    assert int(answers[2].headers["Retry-After"]) > 0


@pytest.mark.parametrize("mode", ["daily", "solo"])
def test_the_solver_will_not_help_with_an_open_ranked_game(player, mode):
    game = player.start(mode)
    number = Game.objects.get(pk=game["id"]).deal.number
    board = player.act(game, "t1-c1").json()["board"]
    mirrored = board | {"columns": board["columns"][::-1]}

    for answer in (
        player.get(f"/deals/{number}"),
        player.get(f"/deals/{number}/solution", difficulty="easy"),
        player.post("/solves", deal=number),
        player.post("/solves", board=mirrored),
    ):
        assert error_of(answer) == (403, "guarded")
    assert not Solve.objects.exists()


def test_a_winners_solve_of_the_daily_is_no_use_to_others(player, rival):
    game = player.win(player.start("daily"))
    solve = solved(player, board=game["start"], budget=5000)

    assert error_of(rival.get(f"/solves/{solve['id']}")) == (403, "guarded")
