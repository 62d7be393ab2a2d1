import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from tests.support.accounts import is_signed_in, refused_fields, sign_in
from tests.support.players import error_of
from tests.support.processes import free_port

NEW_PASSWORD = "a quite different one"


@pytest.fixture
def mail(ann, settings, mailoutbox):
    settings.EMAIL_URL, settings.PUBLIC_URL = "memorymail://", "https://cards.example"
    # As a release stored it, before addresses had to be confirmed.
    User.objects.filter(username="Ann").update(email="ann@example.org")
    return mailoutbox


def operators_code(name):
    output = StringIO()
    call_command("reset_link", name, stdout=output)
    return output.getvalue().strip().removeprefix("/reset/")


def reset(player, code, new_password=NEW_PASSWORD):
    return player.post("/auth/reset", code=code, new_password=new_password)


def test_a_mailed_link_works_once_and_ends_every_token(mail, ann, nobody):
    ann.adopt({"username": "Ann"} | ann.post("/tokens", name="Bot", scope="play").json())
    assert nobody.post("/auth/reset-request", email="ANN@example.org").status_code == 204
    (message,) = mail
    assert message.to == ["ann@example.org"]
    code = re.search(r"^https://cards\.example/reset/(\S+)$", message.body, re.MULTILINE)[1]

    assert refused_fields(reset(nobody, code, "short")) == ["new_password"]
    assert ann.get("/me").status_code == 200
    assert reset(nobody, code).status_code == 204
    assert refused_fields(reset(nobody, code, "yet another password")) == ["code"]
    assert ann.get("/me").status_code == 401
    assert sign_in(nobody, "Ann", NEW_PASSWORD).status_code == 200


def test_the_answer_does_not_tell_who_has_an_account(mail, nobody, settings):
    assert nobody.post("/auth/reset-request", email="else@example.org").status_code == 204
    assert mail == []
    # Nor does a mail server that is down.
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert nobody.post("/auth/reset-request", email="ann@example.org").status_code == 204


@pytest.mark.parametrize("missing", ["EMAIL_URL", "PUBLIC_URL"])
def test_mail_needs_both_a_server_and_a_public_address(mail, nobody, settings, missing):
    setattr(settings, missing, "")
    assert error_of(nobody.post("/auth/reset-request", email="ann@example.org")) == (409, "no_mail")
    assert "This server sends no email" in nobody.http.get("/forgot-password").text


def test_the_operators_link_lasts_a_day(ann, nobody, clock):
    stale = operators_code("ann")
    clock.shift(timedelta(hours=2))
    fresh = operators_code("ann")
    clock.shift(timedelta(hours=23))
    for code in (stale, fresh[:-1], "x", "\N{SUPERSCRIPT TWO}-x", "9" * 40 + "-x"):
        assert refused_fields(reset(nobody, code)) == ["code"]
    assert is_signed_in(ann)
    assert reset(nobody, fresh).status_code == 204


def test_the_operator_is_told_why_there_is_no_link(player):
    with pytest.raises(CommandError, match="Nobody is called Zed"):
        operators_code("Zed")
    with pytest.raises(CommandError, match="is a guest"):
        operators_code(player.username)
