"""A player's id, and the names that they have given up."""

from datetime import timedelta

import pytest

from accounts.managing import set_banned
from accounts.models import FormerName, User
from accounts.services import create_guest
from tests.races.racing import ok, open_room, quick_race, race_of
from tests.support.accounts import PASSWORD, refused_fields, sign_in, signed_up
from tests.support.players import error_of
from tests.support.threads import at_once


def rename(player, name):
    return player.post("/account/name", username=name)


def id_of(player):
    return player.get("/me").json()["player"]


def test_an_id_and_the_old_names_outlast_signing_up_and_renaming(player, nobody):
    public_id, guest_name = id_of(player), player.username
    game = player.start(deal=1)
    rename(signed_up(player, "Ann"), "Bea")
    for key in (public_id, guest_name, "ANN", "bea"):
        profile = nobody.get(f"/players/{key}").json()
        assert (profile["player"], profile["username"]) == (public_id, "Bea")
        assert nobody.get(f"/players/{key}/games").status_code == 200
    assert nobody.game(game)["player"] == game["player"] == public_id
    assert player.export()["former_names"] == [guest_name, "Ann"]


def test_the_page_redirects_to_the_present_name(ann, client):
    rename(ann, "Bea")
    for key in ("Ann", id_of(ann)):
        moved = client.get(f"/players/{key}?difficulty=hard")
        assert (moved.status_code, moved["Location"]) == (302, "/players/Bea?difficulty=hard")
    assert client.get("/players/BEA").status_code == 200
    assert client.get("/players/A%00nn").status_code == 404


def test_an_old_name_is_held_for_30_days(ann, rival, nobody, clock, worker):
    rename(ann, "Billie"), rename(ann, "Cat")
    signed_up(rival, "Dee")
    clock.shift(timedelta(days=30, seconds=-1))
    for name in ("billie", "Bi11ie"):
        assert refused_fields(rename(rival, name)) == ["username"]
        signing_up = nobody.post("/auth/signup", username=name, password=PASSWORD)
        assert refused_fields(signing_up) == ["username"]
    assert nobody.get("/players/Billie").json()["username"] == "Cat"
    assert error_of(nobody.get("/players/Bi11ie")) == (404, "not_found")
    assert sorted(User.objects.values_list("username", flat=True)) == ["Cat", "Dee"]

    clock.shift(timedelta(seconds=1))
    assert error_of(nobody.get("/players/Billie")) == (404, "not_found")
    ok(rename(rival, "Billie"))
    assert nobody.get("/players/Billie").json()["player"] == id_of(rival)
    worker.call("analysis.purge_former_names")
    assert [former.name for former in FormerName.objects.all()] == ["Dee"]


def test_a_guest_who_is_refused_a_held_name_stays_a_guest(ann, player):
    rename(ann, "Bea")
    refused = player.post("/auth/signup", username="Ann", password=PASSWORD)
    assert refused_fields(refused) == ["username"]
    assert player.get("/me").json()["guest"]


def test_a_player_can_go_back_to_their_old_name(ann):
    for name in ("Bea", "Ann", "ANN"):
        ok(rename(ann, name))
    assert ann.export()["former_names"][-1:] == ["Bea"]
    assert "Ann" not in ann.export()["former_names"]


def test_only_the_present_name_signs_in_and_an_id_is_no_name(ann, nobody):
    rename(ann, "Bea")
    assert [sign_in(nobody, key).status_code for key in ("Ann", id_of(ann))] == [401, 401]
    assert refused_fields(rename(ann, id_of(ann))) == ["username"]


def test_a_new_guest_gets_no_held_name(ann, monkeypatch):
    rename(ann, "Bea")
    monkeypatch.setattr("accounts.services.guest_name", {2: "Ann", 3: "Free"}.get)
    assert create_guest().username == "Free"


def test_a_ban_hides_the_old_name_and_a_deletion_frees_it(ann, nobody):
    public_id = id_of(ann)
    rename(ann, "Bea")
    set_banned(User.objects.get(), True)
    for key in ("Ann", public_id):
        assert error_of(nobody.get(f"/players/{key}")) == (404, "not_found")
    set_banned(User.objects.get(), False)
    ann.post("/account/delete", password=PASSWORD)
    assert id_of(signed_up(nobody, "Ann")) != public_id


def test_nobody_slips_in_as_a_name_is_given_up(ann, rival):
    signed_up(rival, "Rival")
    for turn in range(8):
        ok(rename(ann, f"Name{turn}x"))
        answers = at_once(
            lambda turn=turn: rename(ann, f"Next{turn}x").status_code,
            lambda turn=turn: rename(rival, f"Name{turn}x").status_code,
        )
        assert answers == [200, 400]


def test_the_admin_keeps_to_the_same_rules(ann, rival, client):
    signed_up(rival, "Dee")
    client.force_login(User.objects.create_superuser("Operator"))

    def rename_in_admin(old, new):
        page = f"/admin/accounts/user/{User.objects.get(username=old).pk}/change/"
        return client.post(page, {"username": new})

    assert rename_in_admin("Ann", "Bea").status_code == 302
    assert rival.get("/players/Ann").json()["username"] == "Bea"
    assert "is taken" in rename_in_admin("Dee", "Ann").text
    added = client.post(
        "/admin/accounts/user/add/", {"username": "Ann", "usable_password": "false"}
    )
    assert "is taken" in added.text
    assert ">Bea<" in client.get("/admin/accounts/user/?q=ann").text


@pytest.mark.parametrize("by_id", [False, True])
def test_a_new_name_is_no_way_to_stay_in_a_room(ann, player, by_id):
    room = open_room(player, ann)
    rename(ann, "Bea")
    left = ok(player.post(f"{room}/remove", username=id_of(ann) if by_id else "ann"))
    assert [member["player"] for member in left["members"]] == [id_of(player)]


def test_a_race_names_its_players_by_id_too(ann, rival):
    games = quick_race(ann, signed_up(rival, "Bea"))
    ann.win(games[0])
    rival.act(games[1], "resign")
    standings = race_of(ann, games[0])["standings"]
    boards = ok(ann.get(f"/races/{games[0]['race']}/boards"))["boards"]
    for rows in (standings["rows"], standings["ratings"], boards):
        assert {row["username"]: row["player"] for row in rows} == {
            "Ann": id_of(ann),
            "Bea": id_of(rival),
        }
