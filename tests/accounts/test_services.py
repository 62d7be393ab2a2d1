from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError

from accounts.models import User
from accounts.names import validate_name
from accounts.services import create_guest, sign_up
from game.play.models import Game
from tests.support.accounts import PASSWORD, is_signed_in, refused_fields, sign_in, signed_up


@pytest.mark.parametrize(
    "name", ["WILLIAM_O", "wi11iam_o", "WiIIiam_0", "vvilliam_o", "Williarn_O", "William-O"]
)
def test_names_that_look_alike_collide(db, name):
    sign_up("William_O", PASSWORD)
    with pytest.raises(ValidationError, match="looks just like it"):
        sign_up(name, PASSWORD)


@pytest.mark.parametrize(
    "name",
    ["", "a", "x" * 25, "two words", "_lead", "<b>", "ann\n"],
)
def test_bad_names_are_refused(db, name):
    with pytest.raises(ValidationError, match="A name has 2 to 24"):
        sign_up(name, PASSWORD)


@pytest.mark.parametrize("password", ["short", "password123", "Annabella"])
def test_weak_passwords_are_refused(db, password):
    with pytest.raises(ValidationError) as refusal:
        sign_up("Annabella", password)
    assert list(refusal.value.message_dict) == ["password"]


def test_a_guest_gets_a_longer_number_when_a_name_is_taken(db, monkeypatch):
    monkeypatch.setattr("accounts.services.guest_name", lambda digits: f"Otter{'7' * digits}")
    assert [create_guest().username for _ in range(2)] == ["Otter77", "Otter777"]


def test_guest_names_are_good_names(db):
    for _ in range(20):
        validate_name(create_guest().username)


def test_a_second_sign_up_by_one_guest_cannot_take_over_the_first(db):
    guest = create_guest()
    first, second = sign_up("First", PASSWORD, guest), sign_up("Second", PASSWORD, guest)
    assert first.pk == guest.pk != second.pk
    assert User.objects.get(pk=guest.pk).username == "First"


def test_a_guest_who_signs_up_keeps_their_place(player, ann):
    player.win(player.start("daily"))
    taken = player.post("/auth/signup", username="ann", password=PASSWORD)
    assert refused_fields(taken) == ["username"]
    assert player.get("/me").json()["guest"]
    signed_up(player, "Bea")
    assert player.get("/leaderboards/daily").json()["me"]["username"] == "Bea"


def test_signing_in_ignores_the_case_of_the_name_only(ann, nobody):
    assert sign_in(nobody, "ANN", PASSWORD.upper()).status_code == 401
    assert sign_in(nobody, "ANN").json()["username"] == "Ann"
    assert is_signed_in(nobody)


def test_a_guests_wins_join_the_account(ann, player, clock):
    ann.win(ann.start("daily"))
    clock.shift(timedelta(days=1))
    player.win(player.start("daily"))
    guest_name = player.username
    sign_in(player, "Ann")

    assert [row["stars"] for row in ann.get("/leaderboards/global").json()["results"]] == [6]
    assert ann.get("/leaderboards/streaks").json()["me"]["current"] == 2
    assert not User.objects.named(guest_name).exists()


def test_signing_in_never_merges_one_account_into_another(ann, player):
    signed_up(player, "Bea").start("solo")
    sign_in(player, "Ann")
    assert Game.objects.get().player.username == "Bea"
