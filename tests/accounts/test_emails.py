"""Confirming an address, through a real mail server."""

import re
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from accounts.models import User
from common.api.counters import counters
from tests.accounts.browsers import become_guest, notices
from tests.support.accounts import PASSWORD, refused_fields, signed_up
from tests.support.database import everything_stored
from tests.support.players import error_of
from tests.support.processes import free_port


class Postbox(list):
    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address.startswith("unknown@"):
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        text = message_from_bytes(envelope.content, policy=policy.default).get_content()
        self.append((*envelope.rcpt_tos, re.search(r"https://cards\.example(/\S+)", text)[1]))
        return "250 OK"

    def last_code(self):
        return self[-1][1].rpartition("/")[2]


@pytest.fixture
def mail(settings):
    """Each message's recipient, and the path of its link."""
    server = Controller(Postbox(), "127.0.0.1", free_port(), server_hostname="localhost")
    settings.EMAIL_URL, settings.PUBLIC_URL = "smtp://", "https://cards.example"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = server.hostname, server.port
    server.start()
    yield server.handler
    server.stop()


def set_email(player, email):
    return player.post("/account/email", password=PASSWORD, email=email)


def confirm(player, code):
    return player.post("/account/email/confirm", code=code)


def addresses(player):
    account = player.get("/account").json()
    return account["email"], account["unconfirmed_email"]


def test_a_reset_goes_only_to_a_confirmed_address(mail, ann, nobody):
    def gets_a_reset(email):
        sent = len(mail)
        assert nobody.post("/auth/reset-request", email=email).status_code == 204
        return [to for to, _ in mail[sent:]] == [email]

    assert set_email(ann, " ann@EXAMPLE.org ").json()["unconfirmed_email"] == "ann@example.org"
    assert [to for to, _ in mail] == ["ann@example.org"]
    assert not gets_a_reset("ann@example.org")
    assert confirm(ann, code := mail.last_code()).json()["email"] == "ann@example.org"
    assert refused_fields(confirm(ann, code)) == ["code"]
    assert gets_a_reset("ann@example.org")

    set_email(ann, "slip@example.org")
    assert (gets_a_reset("ann@example.org"), gets_a_reset("slip@example.org")) == (True, False)
    assert "example.org" not in ann.get("/players/Ann").text
    set_email(ann, "Ann@example.org")
    assert addresses(ann) == ("ann@example.org", None)
    set_email(ann, "")
    assert addresses(ann) == (None, None)


def test_a_stranger_who_gets_the_link_can_do_nothing_with_it(mail, ann, rival, nobody):
    set_email(ann, "slip@example.org")
    code = mail.last_code()
    assert error_of(confirm(nobody, code)) == (401, "not_authenticated")
    set_email(signed_up(rival, "Bea"), "slip@example.org")
    assert refused_fields(confirm(rival, code)) == ["code"]
    as_reset = f"{User.objects.get(username='Ann').pk}-{code}"
    assert refused_fields(nobody.post("/auth/reset", code=as_reset, new_password="x")) == ["code"]
    assert addresses(ann) == (None, "slip@example.org")


def test_a_link_is_for_one_address_and_one_day(mail, ann, clock):
    set_email(ann, "first@example.org")
    first = mail.last_code()
    set_email(ann, "second@example.org")
    assert refused_fields(confirm(ann, first)) == ["code"]
    clock.shift(timedelta(hours=25))
    assert refused_fields(confirm(ann, mail.last_code())) == ["code"]
    set_email(ann, "second@example.org")
    assert confirm(ann, mail.last_code()).json()["email"] == "second@example.org"


def test_mail_that_cannot_go_is_reported_and_changes_nothing(mail, ann, settings):
    for address in ("ann", "unknown@example.org"):
        assert refused_fields(set_email(ann, address)) == ["email"]
    settings.EMAIL_PORT = free_port()
    assert error_of(set_email(ann, "ann@example.org")) == (503, "mail_failed")
    assert addresses(ann) == (None, None)


def test_nobody_can_be_flooded_with_links(mail, ann, rival, settings):
    settings.LIMITS_ON, settings.LIMIT_RATES = True, {"CONFIRMATIONS": "1/h"}
    counters.cache_clear()
    assert set_email(ann, "one@example.org").status_code == 200
    assert set_email(ann, "two@example.org").status_code == 429
    assert set_email(signed_up(rival, "Bea"), "ONE@example.org").status_code == 429
    assert len(mail) == 1


def test_an_address_waits_on_a_server_without_mail_and_goes_with_its_account(ann):
    assert set_email(ann, "ann@example.org").json()["email"] is None
    assert "ann@example.org" in ann.get("/account/export").getvalue().decode()
    ann.post("/account/delete", password=PASSWORD)
    assert "ann@example.org" not in everything_stored()


def test_the_link_is_opened_in_another_browser(mail, ann, client):
    client.login(username="Ann", password=PASSWORD)
    form = {"form": "email", "email": "ann@example.org", "password": PASSWORD}
    page = client.post("/account", form, follow=True)
    assert notices(page) == ["Open the link that we sent to ann@example.org, within 24 hours."]
    assert "ann@example.org is not confirmed yet" in page.text
    ((_, link),) = mail

    client.logout()
    become_guest(client)
    sign_in_page = client.get(link).url
    page = client.post(sign_in_page, {"username": "Ann", "password": PASSWORD}, follow=True)
    assert "will go to ann@example.org" in page.text
    assert addresses(ann) == (None, "ann@example.org")
    assert [client.post(link).url for _ in range(2)] == ["/account"] * 2
    assert addresses(ann) == ("ann@example.org", None)
    assert client.get(link).status_code == 404
