from importlib import import_module

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from game import solver
from game.engine.variants import DIFFICULTIES, MEDIUM
from game.learning.tour.models import LAST_TOUR_DEAL, Bookmark, Go, Survey
from game.learning.tour.presentation import place_in_tour
from game.learning.tour.surveys import impossible_deals
from game.play.models import Deal, Game
from game.play.verification.rulings import clear_win, remove_win
from tests.races.racing import PASSWORD, ok, sign_in, sign_up
from tests.solver.known_verdicts import IMPOSSIBLE_WITH_THREE_CELLS
from tests.support.accounts import refused_fields
from tests.support.winning import winning_steps


def tour_of(player, **query):
    return ok(player.get("/tour", **query))


def win(player, deal, **options):
    return player.win(player.start(deal=deal), **options)


def lose(player, deal):
    return ok(player.act(player.start(deal=deal), "t1-c1", "resign"))


def marked(tour, mark):
    return [number for number, each in enumerate(tour["map"], 1) if each == mark]


def test_a_new_tour_is_unplayed_but_for_its_impossible_deals(nobody):
    medium = tour_of(nobody)
    assert (len(medium["map"]), medium["bookmark"], medium["first_unwon"]) == (32_000, 1, 1)
    assert marked(medium, "x") == [11982]
    assert marked(tour_of(nobody, difficulty="hard"), "x") == IMPOSSIBLE_WITH_THREE_CELLS
    assert set(tour_of(nobody, difficulty="easy")["map"]) == {"."}


@pytest.mark.slow
@pytest.mark.parametrize("rules", DIFFICULTIES.values(), ids=DIFFICULTIES)
def test_the_solver_wins_every_deal_but_those_that_are_marked_impossible(rules):
    verdicts = enumerate(solver.survey(range(1, LAST_TOUR_DEAL + 1), rules), 1)
    unwon = {number: verdict for number, verdict in verdicts if verdict != "winnable"}
    assert unwon == dict.fromkeys(impossible_deals(rules), "impossible")


def test_practice_fills_the_map_and_sets_its_records(player, rival):
    win(player, 1, seconds=200)
    fast = win(player, 2, seconds=90, undos=1)
    lose(player, 3)
    win(player, 4, seconds=300)
    tour = tour_of(player)

    assert tour["map"][:5] == "wwlw."
    assert [tour[name] for name in ("won", "lost", "three_stars", "longest_run")] == [3, 1, 2, 2]
    assert (tour["bookmark"], tour["first_unwon"]) == (3, 3)
    assert tour["best_time_ms"] == {"value": 90_000, "deal": 2, "game": fast["id"]}
    assert tour["fewest_moves"]["value"] == min(
        Game.objects.filter(status="won").values_list("moves", flat=True)
    )
    assert tour_of(rival)["won"] == tour_of(player, difficulty="easy")["won"] == 0


def test_a_deal_that_is_opened_and_left_untouched_changes_no_count(player):
    before = tour_of(player), player.get(f"/players/{player.username}").json()
    player.start(deal=1)
    ok(player.act(player.start(deal=2), "resign"))
    assert (tour_of(player), player.get(f"/players/{player.username}").json()) == before


def test_winning_again_does_not_count_twice_and_losing_again_does_not_unwin(player):
    lose(player, 1)
    assert tour_of(player)["lost"] == 1
    win(player, 1)
    once = tour_of(player)
    win(player, 1, seconds=500)
    lose(player, 1)
    assert tour_of(player) == once
    assert (once["won"], once["lost"], once["three_stars"]) == (1, 0, 1)


def test_a_win_that_was_not_played_here_is_marked_and_sets_no_record(player, worker):
    steps = winning_steps(player.start(deal=1))
    player.post("/submissions", deal=1, actions=steps)
    player.post("/submissions", deal=2, actions=["t1-c1", "timeout"])
    worker.run("results.")
    worker.run("analysis.judge")
    tour = tour_of(player)
    assert (tour["map"][:2], tour["won"], tour["fewest_moves"]) == ("sl", 1, None)
    win(player, 1)
    assert (tour_of(player)["map"][0], tour_of(player)["won"]) == ("w", 1)


def test_watching_a_solution_or_playing_past_the_end_marks_nothing(player, worker):
    steps = winning_steps(player.start(deal=1))
    sent = player.post("/submissions", deal=1, actions=steps).json()
    Game.objects.filter(pk=sent["id"]).update(origin="watched")
    worker.run("results.")
    lose(player, LAST_TOUR_DEAL + 1)
    assert not Go.objects.exists()
    lose(player, LAST_TOUR_DEAL)
    assert tour_of(player)["map"][-1] == "l"


def test_a_ruling_reaches_the_map(player):
    won = win(player, 1)
    remove_win(Game.objects.get(pk=won["id"]))
    assert (tour_of(player)["won"], tour_of(player)["best_time_ms"]) == (0, None)
    clear_win(Game.objects.get(pk=won["id"]))
    assert tour_of(player)["won"] == 1


def test_the_bookmark_moves_and_passes_over_won_and_impossible_deals(player):
    def move(**body):
        tour = ok(player.post("/tour/bookmark", **body))
        place = place_in_tour(User.objects.get(), MEDIUM)
        assert place == (tour["bookmark"], tour["won"])
        return tour["bookmark"], tour["first_unwon"]

    assert move(deal=4001) == (4001, 1)
    assert move(deal=4001, won_before=True) == (4001, 4001)
    assert move(deal=11981) == (11981, 4001)
    win(player, 11981)
    assert tour_of(player)["bookmark"] == 11983
    assert move(deal=5000, only_forward=True) == (11983, 4001)
    assert move(deal=7) == (7, 7)
    assert tour_of(player, difficulty="hard")["bookmark"] == 1


@pytest.mark.parametrize("deal", [0, 32_001, "many", None, 1.5])
def test_a_bookmark_outside_the_tour_is_refused(player, deal):
    assert refused_fields(player.post("/tour/bookmark", deal=deal)) == ["deal"]
    assert not Bookmark.objects.exists()


def test_another_device_finds_the_game_at_the_bookmark(player, new_player):
    game = player.start(deal=1)
    assert tour_of(player)["open_game"] is None
    player.act(game, "t1-c1")
    phone = new_player(guest=False)
    sign_in(phone, sign_up(player))
    assert tour_of(phone)["open_game"] == game["id"]


def test_a_variants_impossible_deals_are_found_where_somebody_asks(player, worker):
    cache.clear()
    variant = {"variant": "luckier-thirteen"}
    assert tour_of(player, **variant)["surveying"] is False
    assert tour_of(player, survey=1, **variant)["surveying"] is True
    tour_of(player, survey=1, **variant)
    assert len(worker.queued) == 1
    worker.run("analysis.survey")

    tour = tour_of(player, survey=1, **variant)
    first = marked(tour, "x")[0]
    assert (tour["surveying"], Survey.objects.count()) == (False, 6)
    assert ok(player.post("/tour/bookmark", deal=first, **variant))["bookmark"] > first
    game = player.start(deal=first, **variant)
    worker.run("analysis.analyse")
    assert player.game(game)["deal_verdict"] == "impossible"


def test_a_merge_joins_two_maps_and_an_export_and_a_deletion_reach_them(player, rival, worker):
    win(player, 1), lose(player, 2), win(rival, 2), lose(rival, 3)
    ok(player.post("/tour/bookmark", deal=50))
    ok(rival.post("/tour/bookmark", deal=20))
    sign_in(player, sign_up(rival))
    worker.run("results.")

    [tour] = rival.export()["tours"]
    assert (tour["map"][:4], tour["bookmark"], tour["won"]) == ("wwl.", 50, 2)
    assert rival.post("/account/delete", password=PASSWORD).status_code == 204
    assert not Go.objects.exists()
    assert not Bookmark.objects.exists()


def test_the_migration_gives_earlier_games_the_marks_that_play_does(player, worker):
    win(player, 1), lose(player, 2), lose(player, 40_000)
    player.act(player.start(deal=3), "resign")
    paused = player.start(deal=4)
    player.act(paused, "pause", "resume")
    player.win(paused)
    player.post("/submissions", deal=5, actions=winning_steps(player.start(deal=5)))
    worker.run("results.")
    played = list(Go.objects.order_by("number").values())
    Go.objects.all().delete()

    with connection.schema_editor() as editor:
        import_module("game.learning.tour.migrations.0002_fill_maps").fill_maps(apps, editor)
    assert list(Go.objects.order_by("number").values()) == played
    assert tour_of(player)["map"][:5] == "wl.ws"


def test_queries_do_not_grow_and_the_bookmark_runs_off_the_end(player):
    def queries():
        with CaptureQueriesContext(connection) as made:
            tour = tour_of(player, difficulty="easy")
        return tour, len(made)

    queries()
    _, at_first = queries()
    owner, now = User.objects.get(), timezone.now()
    deal = Deal.objects.create(rules_key="easy", number=1)
    games = Game.objects.bulk_create(
        Game(player=owner, deal=deal, terms_key="practice", started_at=now, active_at=now)
        for _ in range(200)
    )
    Go.objects.bulk_create(
        Go(game=game, player=owner, rules_key="easy", number=number, mark="w")
        for number, game in enumerate(games, LAST_TOUR_DEAL - 199)
    )
    assert queries()[1] == at_first
    at_the_end = ok(player.post("/tour/bookmark", deal=31_900, difficulty="easy"))
    assert (at_the_end["bookmark"], at_the_end["first_unwon"]) == (None, 1)
