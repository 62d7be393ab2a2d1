"""What a tournament's deals and games give away, and to whom."""

from game.play.models import Game
from game.tournaments.models import Round
from tests.races.racing import ok
from tests.support.players import error_of
from tests.tournaments.contests import (
    HOUR,
    found_club,
    lose_next,
    open_next,
    organise,
    win_next,
)

GUARDED = (403, "guarded")


def deal_is_open_to(viewer, number):
    deal = Round.objects.get(number=number).deal
    answers = [
        viewer.get(f"/deals/{deal.number}", difficulty="easy"),
        viewer.post("/games", mode="practice", deal=deal.number, difficulty="hard"),
        viewer.post("/games", mode="practice", board=deal.board.to_json(), difficulty="easy"),
    ]
    [is_open] = {answer.status_code != 403 for answer in answers}
    return is_open


def sees(viewer, game):
    shown = viewer.game(game)["board"] is not None
    assert viewer.get(f"/games/{game['id']}/replay").status_code == (200 if shown else 403)
    return shown


def test_a_deal_is_kept_from_all_who_have_not_finished_it(player, rival, worker, clock):
    path = organise(rival)
    game = open_next(player, path)
    worker.run("analysis.draw_round")
    assert (game["deal"], game["guarded"]) == (None, True)
    assert not any(deal_is_open_to(each, deal) for each in (player, rival) for deal in (1, 2))
    assert lose_next(player, path)["deal"] == Round.objects.get(number=1).deal.number
    assert [deal_is_open_to(player, 1), deal_is_open_to(player, 2)] == [True, False]
    assert not deal_is_open_to(rival, 1)
    clock.shift(HOUR)
    assert deal_is_open_to(rival, 1) and deal_is_open_to(rival, 2)


def test_others_games_stay_closed_until_one_has_no_deal_left(player, rival, nobody, clock):
    path = organise(player, access="open")
    won, under_way = win_next(rival, path), open_next(rival, path)
    lose_next(player, path)
    last = open_next(player, path)
    assert not any(sees(each, game) for each in (player, nobody) for game in (won, under_way))
    assert error_of(player.post(f"/games/{won['id']}/review")) == GUARDED
    assert player.http.get(f"{path}/deals/1").status_code == 403
    stream = player.http.get("/api/v1/games", headers={"Accept": "application/x-ndjson"})
    assert won["id"] not in stream.getvalue().decode()

    ok(player.act(last, "resign"))
    assert [sees(player, won), sees(player, under_way), sees(nobody, won)] == [True, True, False]
    assert error_of(nobody.get(f"/games/{won['id']}/replay")) == GUARDED
    clock.shift(HOUR)
    assert sees(nobody, won)
    assert nobody.http.get(f"{path}/deals/1").status_code == 200


def test_a_win_sets_no_global_time_or_record(player, nobody):
    won = win_next(player, organise(player, access="open"))
    assert ok(nobody.get("/leaderboards/global", difficulty="easy"))["results"] == []
    events = ok(nobody.get("/events", after=0))["results"]
    assert [(event["type"], event["game"], event["race"]) for event in events] == [
        ("win", won["id"], None)
    ]
    assert ok(player.get(f"/games/{won['id']}/result"))["place"] is None
    assert ok(nobody.get(f"/players/{player.username}"))["stars"] == 0


def test_a_copy_of_our_solvers_line_is_held_back(player, rival, settings, worker):
    """That is what a second identity, which resigns to open the deal, would be after."""
    settings.FLAG_COPIES = True
    path = organise(player)
    lose_next(rival, path)
    worker.run("analysis.analyse_deal")
    game = open_next(player, path)
    player.clock.shift(HOUR / 10)
    ok(player.act(game, *Game.objects.get(pk=game["id"]).deal.solution.split()))
    worker.run("results.")
    me = ok(player.get(path))["me"]
    assert (me["wins"], me["games"][0]["flagged"]) == (0, True)


def test_an_unlisted_tournament_shows_in_no_public_list(player, rival, nobody, clock):
    path = organise(player)
    won = win_next(player, path)
    lose_next(rival, path)
    clock.shift(2 * HOUR)
    name = player.username
    lists = ["/games", "/events?after=0", "/tournaments?phase=finished"]
    for route in [*lists, f"/players/{name}/games", f"/players/{name}/podiums"]:
        assert nobody.http.get(f"/api/v1{route}").json()["results"] == [], route
    assert sees(nobody, won)
    assert len(ok(player.get(f"/players/{name}/podiums"))["results"]) == 1


def test_a_private_clubs_tournament_is_for_its_members_even_afterwards(new_player, clock):
    owner, member, outsider = new_player(), new_player(), new_player()
    club = found_club(owner, member)
    path = organise(owner, club=club["slug"])
    won = win_next(owner, path)
    lose_next(member, path)
    clock.shift(2 * HOUR)
    assert [sees(member, won), sees(outsider, won)] == [True, False]
    podiums = f"/players/{owner.username}/podiums"
    assert [len(ok(each.get(podiums))["results"]) for each in (member, outsider)] == [1, 0]
    ok(owner.post(f"/clubs/{club['slug']}/remove", username=member.username))
    assert not sees(member, won)
    assert member.get(path).status_code == 404
    assert ok(member.get("/tournaments", phase="finished"))["results"] == []
