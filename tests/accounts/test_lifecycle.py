"""Every row that leads to a player is merged, exported and deleted by somebody."""

import pytest

from accounts.lifecycle import keepers
from accounts.managing import set_banned
from accounts.models import User
from accounts.services import merge_guest
from game.moderation.models import Case, Report
from game.races.models import Ticket
from tests.puzzles.puzzling import solve_next
from tests.races.racing import ok, open_room, quick_race, race_of, sign_in, sign_up
from tests.social.clubbing import take_part_in_clubs
from tests.support.players import error_of
from tests.support.threads import at_once
from tests.tournaments.contests import organise


def models_leading_to_players():
    found = [User]
    for model in found:
        for field in model._meta.get_fields(include_hidden=True):
            is_incoming = field.auto_created and (field.one_to_many or field.one_to_one)
            if is_incoming and field.related_model not in found:
                found.append(field.related_model)
    return set(found)


def tables():
    return {model: part for keeper in keepers() for model, part in keeper.tables.items()}


def user(player):
    return User.objects.get(username=player.username)


def test_each_model_that_leads_to_a_player_has_a_keeper():
    assert set(tables()) == models_leading_to_players()


def test_the_export_fills_every_part_that_a_keeper_names(player, rival, worker):
    sign_up(player), sign_up(rival)
    ok(player.post("/account/name", username="Renamed"))
    player.username = "Renamed"
    ok(player.post("/tokens", name="script", scope="read"))
    games = quick_race(player, rival)
    won, beaten = player.win(games[0]), rival.win(games[1])
    ok(rival.post(f"/games/{won['id']}/report", reason="copy", comment="Private words"))
    ok(player.post(f"/games/{beaten['id']}/report", reason="other"))
    ok(player.post("/ghost-races", game=beaten["id"]))
    player.post(f"/games/{won['id']}/review")
    open_room(player)
    ok(rival.post(f"{open_room(rival, player)}/remove", username=player.username))
    ok(player.post("/quick-race"))
    take_part_in_clubs(player, rival)
    ok(player.post("/lessons/cells/finish"))
    solve_next(player)
    ok(player.post("/tour/bookmark", deal=4001))
    player.start("streak")
    ok(player.post("/challenges", username=rival.username))
    ok(player.post(f"{organise(rival)}/report"))

    export = player.export()
    assert {part for part in export if export[part]} == {*tables().values(), "exported_at"} - {None}
    assert export["cases"][0]["complaints"] == ["copy"]
    assert "Private words" not in str(export)
    assert rival.username not in str(export)


def test_a_merge_keeps_the_place_in_the_queue(player, rival):
    ok(player.post("/quick-race", difficulty="hard"))
    taken_at = Ticket.objects.get().taken_at
    sign_in(player, sign_up(rival))
    assert ok(player.get("/quick-race"))["difficulty"] == "hard"
    assert Ticket.objects.get().taken_at == taken_at


def test_a_merge_makes_no_report_of_ones_own_win(player, rival):
    sign_up(rival)
    for winner, reporter in ((player, rival), (rival, player)):
        won = winner.win(winner.start(deal=1))
        ok(reporter.post(f"/games/{won['id']}/report", reason="other"))
    sign_in(player, rival)
    assert (Report.objects.count(), Case.objects.count()) == (0, 0)


def test_a_merge_keeps_the_accounts_own_room(player, rival, new_player):
    room = open_room(sign_up(rival), new_player(), player)
    sign_in(player, rival)
    assert ok(rival.get(room))["me"]["host"]


def test_a_banned_name_leaves_the_list_of_ratings_at_once(player, rival, monkeypatch):
    games = quick_race(sign_up(player), sign_up(rival))
    player.win(games[0])
    rival.act(games[1], "resign")
    assert player.username in str(race_of(rival, games[1])["standings"]["ratings"])
    # A long history is rated again by a worker, some time later.
    monkeypatch.setattr("game.races.ratings.rerating.rerate", lambda rules_key: None)
    set_banned(user(player), True)
    assert player.username not in str(race_of(rival, games[1]))


@pytest.mark.parametrize("route", ["/games", "/rooms", "join", "/quick-race", "report"])
def test_a_guest_who_is_merged_in_mid_request_gets_a_401(player, rival, monkeypatch, route):
    room, won = open_room(sign_up(rival)), rival.win(rival.start(deal=1))
    path = {"join": f"{room}/join", "report": f"/games/{won['id']}/report"}.get(route, route)
    guest, account = user(player), user(rival)
    # A route spends its limit between authentication and the write.
    monkeypatch.setattr("common.api.policies.spend", lambda *_: merge_guest(guest, account))
    answer = player.post(path, mode="solo", reason="other")
    assert error_of(answer) == (401, "authentication_failed")


def test_merging_and_starting_and_leaving_at_once_never_deadlock(new_player):
    for _ in range(8):
        # The guest is the older, and so is locked first.
        guest, account, host = new_player(), sign_up(new_player()), new_player()
        room = open_room(host, guest, account)
        for member in (guest, account):
            ok(member.post(f"{room}/ready"))
        ids = user(guest), user(account)
        answers = at_once(
            lambda ids=ids: merge_guest(*ids),
            lambda host=host, room=room: host.post(f"{room}/start").status_code,
            lambda account=account, room=room: account.post(f"{room}/leave").status_code,
        )
        assert answers[1:] == [200, 200]
