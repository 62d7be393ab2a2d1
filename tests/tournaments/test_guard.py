"""What a tournament's deals and games give away, and to whom."""

import re

import pytest

from game.play.models import Game
from game.tournaments.models import Round
from tests.races.racing import ok
from tests.social.clubbing import browser_of
from tests.support.players import error_of
from tests.support.processes import ROOT
from tests.tournaments.contests import (
    HOUR,
    found_club,
    lose_next,
    names,
    open_next,
    organise,
    pass_time,
    told,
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


def all_that_is_shown(viewer, *about):
    """The access tables' addresses that need no id, and those about a player."""
    tables = "".join(table.read_text() for table in (ROOT / "tests/api/access").glob("*.txt"))
    found = set(re.findall(r" GET (/[^$\s]*)$", tables, re.MULTILINE))
    # These run the solver, or are large and the same for everyone.
    found = {each for each in found if not re.search("deal|puzzle|docs|schema|openapi", each)}
    for name in names(*about):
        found |= {f"/players/{name}", f"/api/v1/games?player={name}"}
        found |= {f"/api/v1/players/{name}{part}" for part in ("", "/games", "/podiums")}
    browser = browser_of(viewer)
    return {address: browser.get(address).getvalue() for address in sorted(found)}


def test_no_page_or_route_gives_away_a_private_clubs_play_or_a_deal_in_play(new_player, clock):
    owner, member, outsider = new_player(), new_player(), new_player()
    club = found_club(owner, member, name="Hidden club")
    past = organise(owner, club=club["slug"], name="Hidden cup", minutes=10)
    games = [win_next(owner, past), lose_next(member, past)]
    pass_time(owner, HOUR)
    running, public = organise(owner, club=club["slug"]), organise(owner, access="open")
    games += [win_next(owner, running), open_next(member, running)]
    shown_win = win_next(owner, public)
    ok(outsider.post(f"/players/{owner.username}/follow"))
    numbers = Round.objects.values_list("deal__number", flat=True)
    secrets = ["Hidden c", club["slug"], past[13:], running[13:], *map(str, numbers)]
    secrets += [game["id"] for game in games]
    shown = all_that_is_shown(outsider, owner, member)
    assert shown_win["id"].encode() in shown[f"/api/v1/players/{owner.username}/games"]
    leaks = [(at, each) for at, text in shown.items() for each in secrets if each.encode() in text]
    assert leaks == []


@pytest.mark.parametrize("parting", ["remove", "close"])
def test_whoever_is_out_of_a_private_club_stops_playing_and_hears_no_more(player, rival, parting):
    club = found_club(player, rival)
    game = open_next(rival, organise(player, club=club["slug"]))
    ok(player.post(f"/clubs/{club['slug']}/{parting}", username=rival.username))
    assert rival.game(game)["status"] == "lost"
    pass_time(player, 2 * HOUR)
    assert [kind for kind in told(rival) if not kind.startswith("club_")] == []


def test_a_moderators_cancelling_leaves_no_podium_and_private_ones_are_not_listed(
    player, rival, admin_client
):
    hidden = organise(player, club=found_club(player)["slug"], name="Hidden cup")
    path, admin = organise(player, access="open"), "/admin/tournaments/tournament/"
    win_next(player, path), lose_next(rival, path)
    listed = admin_client.get(admin).text
    assert path[13:] in listed and hidden[13:] not in listed
    cancelling = {"action": "cancel", "_selected_action": [path[13:]]}
    assert "Cancel these tournaments?" in admin_client.post(admin, cancelling).text
    assert ok(player.get(path))["called_off"] is None
    admin_client.post(admin, cancelling | {"post": "yes"})
    assert ok(player.get(path))["called_off"] == "cancelled"
    assert ok(player.get(f"/players/{player.username}/podiums"))["results"] == []


def test_a_page_that_refuses_says_how_to_get_in(player, rival, client):
    club = found_club(player, private=False)
    for visitor in (client, browser_of(rival)):
        assert "Join the club to play" in visitor.get(organise(player, club=club["slug"])).text
    hidden = organise(player, club=found_club(player)["slug"])
    for path in (hidden, "/tournaments/never"):
        assert "If you are a member, sign in" in client.get(path).text
    for path, heading in ((hidden, "For members only"), (organise(player), "No spoilers yet")):
        assert heading in client.get(f"/games/{win_next(player, path)['id']}/replay").text
