from collections import Counter
from dataclasses import asdict
from datetime import date, timedelta

import pytest

from game import solver
from game.engine.deals import deal_board
from game.engine.variants import EASY, MEDIUM, RULE_SETS
from game.play.deals import grades, supply
from game.play.jobs import Job
from game.play.models import Deal
from game.races.dailies.schedule import ensure_daily
from tests.support.players import error_of
from tests.tournaments.contests import open_next, organise

FIGURES = ("fewest_cells", "hardness", "grade")


def figures(answer):
    return {name: answer[name] for name in FIGURES}


def true_figures(number, rules=MEDIUM):
    return asdict(solver.grade_board(deal_board(number, rules), rules))


def forbid_drawing(monkeypatch):
    monkeypatch.setattr(solver, "draw_winnable", lambda _: pytest.fail("A deal was drawn."))


def test_a_deal_is_graded_by_the_analysis_queue(player, worker):
    assert figures(player.get("/deals/617").json()) == dict.fromkeys(FIGURES)
    worker.run("analysis.")
    assert figures(player.get("/deals/617").json()) == true_figures(617)


def test_a_grade_is_withheld_until_the_guard_lifts(player, rival, worker):
    game = player.start("daily")
    worker.run()
    deal = Deal.objects.get(games=game["id"])
    assert deal.grade is not None
    assert error_of(player.get(f"/deals/{deal.number}")) == (403, "guarded")
    assert player.game(game)["grade"] is None
    assert player.get(f"/games/{game['id']}/replay").json()["grade"] is None

    assert player.win(game)["grade"] == deal.grade
    profile = f"/players/{player.username}"
    for viewer, shown in ((player, deal.grade), (rival, None)):
        assert viewer.game(game)["grade"] == shown
        for route in (f"{profile}/games", "/games"):
            assert [row["grade"] for row in viewer.get(route).json()["results"]] == [shown]
    assert f"Grade {deal.grade}" not in rival.http.get(profile).text


def test_pages_show_the_grade(player, worker):
    game = player.win(player.start(deal=1))
    worker.run()
    grade = f"Grade {true_figures(1)['grade']}"
    for page in (
        f"/players/{player.username}",
        f"/games/{game['id']}/replay?review=1",
        "/deal/1/solution",
        "/leaderboards?board=deal&deal=1",
    ):
        assert grade in player.http.get(page).text, page


def test_a_grade_is_practised_even_on_a_new_server(player, worker):
    game = player.start(grade=7, difficulty="easy")
    assert (game["grade"], game["deal_verdict"], game["guarded"]) == (7, "winnable", False)
    worker.run()
    stored = player.get(f"/deals/{game['deal']}", difficulty="easy").json()
    assert figures(stored) == true_figures(game["deal"], EASY)
    assert stored["grade"] == 7


def test_the_shelves_are_stocked_taken_from_and_refilled(player, worker, settings, monkeypatch):
    def shelved():
        return Counter(Deal.objects.filter(pooled=True).values_list("shelf", "grade"))

    settings.DEAL_POOL_SIZE = 3
    worker.receive(Job.FILL_SHELVES, ("medium",))
    worker.run(Job.FILL_SHELVES)
    full = {(grade, grade): 1 for grade in solver.GRADES}
    assert shelved() == full
    player.start("solo")
    assert shelved() == full

    with monkeypatch.context() as patch:
        forbid_drawing(patch)
        once = {"Idempotency-Key": "twice"}
        clicks = [player.post("/games", once, mode="practice", grade=10) for _ in range(2)]
    assert [(each.status_code, each.json()["grade"]) for each in clicks] == [(201, 10), (200, 10)]
    assert len(shelved()) == len(full) - 1
    worker.run(Job.FILL_SHELVES)
    assert shelved() == full


def test_a_search_for_one_grade_shelves_the_others(worker, settings, monkeypatch):
    settings.DEAL_POOL_SIZE = 3
    for grade in (1, 10):
        assert supply.take_proven_deal(MEDIUM, grade).grade == grade
    kept = Deal.objects.filter(pooled=True).first()
    forbid_drawing(monkeypatch)
    assert supply.take_proven_deal(MEDIUM, kept.grade) == kept


def test_a_search_that_takes_too_long_gives_the_nearest_grade(worker, monkeypatch):
    found, seconds = iter([2, 8, 5, 10]), iter([0, 1, 2, supply.GRADE_SEARCH_SECONDS])
    monkeypatch.setattr(solver, "grade_winnable", lambda *_: next(found))
    monkeypatch.setattr(supply, "monotonic", lambda: next(seconds))
    assert supply.take_proven_deal(RULE_SETS["relaxed"], 10).grade == 8


@pytest.mark.parametrize(
    "body",
    [
        {"mode": "practice", "grade": 0},
        {"mode": "practice", "grade": 11},
        {"mode": "practice", "grade": "hard"},
        {"mode": "practice", "grade": 3, "deal": 1},
        {"mode": "practice", "grade": 3, "from_game": "abc"},
        {"mode": "solo", "grade": 1},
        {"mode": "daily", "grade": 1},
    ],
)
def test_only_plain_practice_takes_a_grade_from_1_to_10(player, body):
    assert error_of(player.post("/games", **body)) == (400, "invalid")
    assert not Deal.objects.exists()


def test_medium_dailies_get_harder_from_monday_to_sunday(worker):
    monday = date(2027, 3, 8)
    week = [ensure_daily(monday + timedelta(day), MEDIUM).deal for day in range(7)]
    found = [true_figures(deal.number)["grade"] for deal in week]
    assert found == sorted(set(found))


@pytest.fixture
def older_deals(worker):
    rows = (
        Deal(rules_key="medium", number=number, verdict="winnable", analysed=True)
        for number in (1, 2, 3)
    )
    Deal.objects.bulk_create(rows)
    return lambda: list(Deal.objects.filter(hardness=None).values_list("number", flat=True))


def test_older_deals_catch_up_a_few_at_a_time_the_latest_first(older_deals, worker, monkeypatch):
    monkeypatch.setattr(grades, "SWEEP_SECONDS", 0)
    worker.call("analysis.sweep_grades")
    assert (sorted(older_deals()), worker.queued) == ([1, 2], [])
    monkeypatch.setattr(grades, "SWEEP_SECONDS", 60)
    worker.call("analysis.sweep_grades")
    assert figures(Deal.objects.values().get(number=1)) == true_figures(1)


def test_an_older_deal_that_is_asked_for_does_not_wait_its_turn(older_deals, player, worker):
    player.get("/deals/1")
    player.start(deal=2)
    worker.run()
    assert older_deals() == [3]


def test_a_tournament_keeps_to_its_grade(player):
    open_next(player, organise(player, grade=4))
    assert Deal.objects.get(games__isnull=False).grade == 4
    assert error_of(player.post("/challenges", grade=11)) == (400, "invalid")
