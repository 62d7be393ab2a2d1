"""Names in any script: which are allowed, which are the same, and where they must work."""

# ruff: noqa: RUF001

import codecs
from importlib import import_module
from types import SimpleNamespace
from unicodedata import normalize
from urllib.parse import quote

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import connection

from accounts.models import User
from accounts.names import validate_name
from accounts.services import chosen_name, sign_up
from accounts.spelling import look_alike, name_key
from common.api.limits import Limit
from common.api.spreadsheets import _chunks
from tests.races.racing import ok, open_room
from tests.support.accounts import PASSWORD, refused_fields, sign_in, signed_up
from tests.support.players import error_of
from tests.support.threads import at_once

GOOD = """
    Jürgen José さくら 山田さくら ラーメン太郎 佐々木 林 김민수 金민수
    Маша_7 Ελένη प्रिया श्रीमती น้ำผึ้ง ນ້ຳ שרה-2
    مُحَمَّد علی\u200cرضا علي٣
    ශ්\u200dරී Nguyễn İpek ışık Straße Oʻktam
    Ọ̀ṣun ᏣᎳᎩ ნინო தமிழ் བཀྲ་ཤིས 007
"""
BAD = {
    "one alphabet": ["Аnn", "Tomさくら", "さくら김", "ーー", "Ann٣", "abשרה"],
    "starts with a letter\\.": ["1שרה"],
    "2 to 24": [
        *("é", "さ", "林" * 25, "An\u200bn", "An\u200dn", "\u202eAnn", "김\u3164", "Ann\ufe0f"),
        *("\u0301Ann", "Ax\u0301\u0301", "A1\u0301", "Ann😀", "Ann／x", "＿Ann", "A\u00a0n"),
        "a" + "\u0301\u0316" * 100_000,
    ],
    "kept for the site": ["you", "S0lver", "Расег", "ADMIN"],
}


@pytest.mark.parametrize("name", GOOD.split())
def test_a_name_in_any_one_script_is_kept_as_it_was_typed(name):
    assert chosen_name(normalize("NFD", name)) == normalize("NFC", name)


def test_a_bad_name_is_refused_with_its_reason():
    for reason, names in BAD.items():
        for name in names:
            with pytest.raises(ValidationError, match=reason):
                chosen_name(name)


def test_every_character_is_judged_without_a_crash():
    allowed = 0
    for code in range(0x80, 0x20000, 7):
        try:
            validate_name(chr(code) * 2)
            allowed += 1
        except ValidationError:
            pass
    assert allowed > 5000


def test_which_names_look_alike():
    alike = "Bepa/Вера Tom/Том Cop/Сор Nikos/ΝΙΚΟS KATE/ΚΑΤΕ カ力/力カ へや/ヘや olo/סוס"
    for pair in alike.split():
        assert look_alike(*pair.split("/")), pair
    for pair in [
        "Jose/José",
        "Ann/Анна",
        "nan/vav",
        "さくら/サクラ",
        "राम/रमा",
        "น้ำ/นำ",
        "Ada/Аля",
    ]:
        assert not look_alike(*pair.split("/")), pair


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("José", "JOSE\u0301"),
        ("Straße", "STRASSE"),
        ("ışık", "IŞIK"),
        ("İpek", "ipek"),
        ("Νίκος", "νίκοσ"),
        ("サクラ", "ｻｸﾗ"),
        ("น้ำ", "น้ำ"),
    ],
)
def test_a_name_is_one_account_however_it_is_typed(player, nobody, client, name, typed):
    signed_up(player, name)
    assert refused_fields(nobody.post("/auth/signup", username=typed, password=PASSWORD))
    assert sign_in(nobody, typed).json()["username"] == name
    assert ok(nobody.get(f"/players/{quote(typed)}"))["username"] == name
    found = ok(nobody.get("/players", search=typed[:2]))["results"]
    assert [each["username"] for each in found] == [name]
    assert client.post("/signin", {"username": typed, "password": PASSWORD}).status_code == 302
    assert f"<h1>{name}</h1>" in client.get(f"/players/{quote(typed)}").text


def test_a_name_works_in_routes_redirects_and_exports(player, rival, client):
    signed_up(player, "प्रिया").win(player.start("daily"))
    ok(player.post("/account/name", username="さくら"))
    for route in ("", "/games", "/honours", "/progress", "/podiums", "/head-to-head"):
        ok(rival.get(f"/players/{quote('प्रिया')}{route}"))
    for action in ("follow", "unfollow", "block", "unblock"):
        ok(rival.post(f"/players/{quote('さくら')}/{action}"))
    assert client.get("/players/प्रिया")["Location"] == f"/players/{quote('さくら')}"
    sheet = rival.get("/leaderboards/daily.csv").getvalue()
    assert sheet.startswith(codecs.BOM_UTF8) and "さくら".encode() in sheet
    export = player.get("/account/export")
    assert export["Content-Disposition"].endswith(f"utf-8''freecell-arena-{quote('さくら')}.json")
    assert "प्रिया".encode() in export.getvalue()


@pytest.mark.parametrize(
    ("rows_before", "last", "is_marked"),
    [(3, "Ann", False), (3, "Zoë", True), (20_000, "Zoë", True)],
)
def test_a_spreadsheet_is_marked_as_utf8_wherever_the_name_comes(rows_before, last, is_marked):
    sheet = b"".join(_chunks(["name"], [[{"name": "Bea"}] * rows_before, [{"name": last}]]))
    assert sheet.startswith(codecs.BOM_UTF8) == is_marked
    assert sheet.decode("utf-8-sig").split() == ["name", *["Bea"] * rows_before, last]


def test_a_look_alike_of_a_present_or_a_held_name_is_refused(player, nobody, client):
    signed_up(player, "Bepa")
    for next_name in ("Cop", "Dee"):
        assert refused_fields(nobody.post("/auth/signup", username="Вера", password=PASSWORD))
        ok(player.post("/account/name", username=next_name))
    client.force_login(User.objects.create_superuser("Admin"))
    adding = {"username": "Zее", "usable_password": "false"}
    assert "one alphabet" in client.post("/admin/accounts/user/add/", adding).text
    assert "is taken" in client.post("/admin/accounts/user/add/", adding | {"username": "DEE"}).text
    client.post("/admin/accounts/user/add/", adding | {"username": "Маша"})
    assert ">Маша<" in client.get("/admin/accounts/user/?q=АША").text


@pytest.mark.parametrize("names", [("Bepa", "Вера"), ("Νίκος", "νίκος")])
def test_of_two_sign_ups_at_once_one_gets_the_name(transactional_db, names):
    def attempt(name):
        try:
            return bool(sign_up(name, PASSWORD))
        except ValidationError:
            return False

    assert sorted(at_once(*(lambda name=name: attempt(name) for name in names))) == [False, True]


def test_each_spelling_counts_against_one_limit_on_passwords(nobody, monkeypatch):
    spent = []
    monkeypatch.setattr("accounts.backends.spend", lambda *given: spent.append(given))
    for typed in ("José", "JOSE\u0301", "Jo\u200bsé"):
        sign_in(nobody, typed)
    assert {given[2] for given in spent if given[0] is Limit.PASSWORDS} == {name_key("josé")}


def test_earlier_names_that_are_alike_all_still_sign_in(nobody):
    names = ["Bepa", "Вера", "ВЕРА", "You"]
    for name in names:
        User.objects.create_user(name, password=PASSWORD, name_key=None, skeleton=None)
    migration = import_module("accounts.migrations.0014_fill_name_keys")
    migration.fill_keys(apps, SimpleNamespace(connection=connection))
    for player in User.objects.all():
        player.save()
    assert [sign_in(nobody, name).json()["username"] for name in names] == names
    with pytest.raises(ValidationError, match="is taken"):
        sign_up("BEPA", PASSWORD)


def test_a_nickname_cannot_pose_as_a_member(player, rival, nobody):
    room = open_room(signed_up(player, "Bepa"), rival)
    for nickname in ("Вера", "Be\u200dpa", "Bepa\u3164", "B e p a", "Y0u"):
        assert error_of(rival.post(f"{room}/join", nickname=nickname)) == (409, "nickname_taken")
    for nickname in ("\u202eapeB", "\u3164", "\u2800"):
        assert refused_fields(rival.post(f"{room}/join", nickname=nickname)) == ["nickname"]
    ok(rival.post(f"{room}/join", nickname="Сор"))
    joined = ok(signed_up(nobody, "Cop").post(f"{room}/join"))
    assert [member["nickname"] for member in joined["members"]] == [None] * 3


def test_a_club_has_no_disguise_and_is_found_in_any_case(ann):
    for name in ("Lunch Lеague", "Lun\u200dch", "Lunch\u3164", "\u202ehcnuL", "\u3164", "STAFF"):
        assert refused_fields(ann.post("/clubs", name=name)) == ["name"]
    name = "Клуб (FreeCell) ❤\ufe0fÜ"
    assert ann.post("/clubs", name=name).status_code == 201
    assert [club["name"] for club in ok(ann.get("/clubs", search="Клуб (f"))["results"]] == [name]
    assert len(ok(ann.get("/clubs", search="кЛУБ"))["results"]) == 1
