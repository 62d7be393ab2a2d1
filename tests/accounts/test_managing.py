import pytest

from accounts.models import User
from game.moderation.models import Case
from game.play.models import Game, LogEntry
from tests.support.accounts import PASSWORD, is_signed_in, refused_fields, sign_in, signed_up
from tests.support.players import error_of

NEW_PASSWORD = "a quite different one"


def test_a_new_name_shows_on_the_boards(ann, rival):
    ann.win(ann.start("daily"))
    assert ann.post("/account/name", username="ANN").json()["username"] == "ANN"
    ann.post("/account/name", username="Annie")
    assert ann.get("/leaderboards/daily").json()["me"]["username"] == "Annie"
    signed_up(rival, "Bea")
    for name in ("Ann1e", "no good"):
        assert refused_fields(rival.post("/account/name", username=name)) == ["username"]
    assert rival.get("/me").json()["username"] == "Bea"


def test_a_new_password_ends_other_sign_ins(ann, nobody, client):
    sign_in(nobody, "Ann")
    client.login(username="Ann", password=PASSWORD)
    weak = ann.post("/account/password", password=PASSWORD, new_password="short")
    assert refused_fields(weak) == ["new_password"]
    assert is_signed_in(nobody)

    changed = ann.post("/account/password", password=PASSWORD, new_password=NEW_PASSWORD)
    assert changed.status_code == 204
    assert (is_signed_in(ann), is_signed_in(nobody)) == (True, False)
    assert client.get("/api/v1/me").json()["username"] is None
    assert client.login(username="Ann", password=NEW_PASSWORD)


def test_grave_changes_need_the_password_and_a_sign_in(ann, player, nobody):
    body = {"email": "a@example.org", "new_password": NEW_PASSWORD, "username": "Other"}
    before = User.objects.values().get(username="Ann")
    nobody.adopt({"username": "Ann"} | ann.post("/tokens", name="Bot", scope="play").json())
    for route in ("email", "password", "bot", "delete"):
        path = f"/account/{route}"
        assert refused_fields(ann.post(path, password="wrong", **body)) == ["password"]
        assert refused_fields(ann.post(path, **body)) == ["password"]
        assert error_of(nobody.post(path, password=PASSWORD, **body)) == (403, "personal_token")
    assert error_of(nobody.get("/account/export")) == (403, "personal_token")
    assert User.objects.values().get(username="Ann") == before
    for route in ("name", "email", "password", "bot"):
        assert error_of(player.post(f"/account/{route}", **body)) == (403, "guest")


def test_a_bot_takes_its_results_to_the_bots_boards_and_is_never_too_fast(ann):
    ann.win(ann.start("daily"))
    held = ann.win(ann.start("solo"), seconds=1)
    assert held["flagged"]
    assert ann.post("/account/bot", password=PASSWORD).json()["bot"]

    assert not ann.win(ann.start("solo"), seconds=1)["flagged"]
    assert ann.get("/leaderboards/global", bots=True).json()["me"]["wins"] == 3
    assert not Case.objects.exists()
    for kind in ("daily", "global", "streaks"):
        assert ann.get(f"/leaderboards/{kind}").json()["results"] == []


@pytest.mark.parametrize("is_guest", [False, True])
def test_deletion_leaves_nothing_and_the_others_move_up(player, rival, is_guest):
    if not is_guest:
        signed_up(player, "Ann")
    player.win(player.start("daily"), seconds=60)
    player.start("solo")
    kept = rival.win(rival.start("daily"))

    assert player.post("/account/delete", password=PASSWORD).status_code == 204
    assert not is_signed_in(player)
    assert [user.username for user in User.objects.all()] == [rival.username]
    assert {game.pk for game in Game.objects.all()} == {kept["id"]}
    assert not LogEntry.objects.exclude(game=kept["id"]).exists()
    assert rival.get("/leaderboards/daily").json()["me"]["rank"] == 1
