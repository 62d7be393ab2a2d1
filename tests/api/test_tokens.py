from datetime import timedelta

import pytest

from accounts.models import PersonalToken
from accounts.tickets import TICKET_LIFETIME, issue_ticket, redeem_ticket
from accounts.tokens import MAX_PERSONAL_TOKENS
from game.live.wakeups import wakeups
from tests.api.helpers import (
    PASSWORD,
    browser_session,
    close_code,
    cookie_header,
    with_personal_token,
)
from tests.support.client import Client
from tests.support.database import everything_stored
from tests.support.players import error_of


@pytest.fixture
def program(player, new_player):
    def make(scope):
        made = player.post("/tokens", name="My bot", scope=scope).json()
        program = new_player(guest=False)
        program.adopt(made | {"username": player.username})
        program.made = made
        return program

    return make


def test_a_token_is_shown_once_and_stored_hashed(player, program):
    made = program("play").made
    secret = made.pop("token")
    assert player.get("/tokens").json() == {"results": [made]}
    assert secret.startswith(made["prefix"])
    assert secret[-40:] not in everything_stored()


def test_a_token_reads_only_unless_told_otherwise(player):
    assert player.post("/tokens", name="Stats").json()["scope"] == "read"


def test_a_revoked_token_stops_and_the_others_go_on(player, program):
    revoked, kept = program("play"), program("play")
    left = player.post(f"/tokens/{revoked.made['id']}/revoke").json()["results"]
    assert [token["id"] for token in left] == [kept.made["id"]]
    assert error_of(revoked.get("/me")) == (401, "authentication_failed")
    assert kept.get("/me").json()["username"] == player.username


def test_a_token_lasts_a_year_from_its_last_use(program, clock, worker):
    used, forgotten = program("read"), program("read")
    for _ in range(2):
        clock.shift(timedelta(days=300))
        assert used.get("/me").status_code == 200
    assert error_of(forgotten.get("/me")) == (401, "authentication_failed")
    worker.call("results.clear_sessions")
    assert [token.pk for token in PersonalToken.objects.all()] == [used.made["id"]]


def test_a_token_costs_one_query(program, django_assert_num_queries):
    reader = program("read")
    with django_assert_num_queries(1):
        assert error_of(reader.post("/games")) == (403, "read_only_token")


def test_a_token_may_follow_either_word_or_none(player, nobody, program):
    secret = program("read").made["token"]
    for word, name in [
        *((word, player.username) for word in ("Token ", "Bearer ", "bearer  ", "")),
        ("Basic ", None),
    ]:
        nobody.http.credentials(HTTP_AUTHORIZATION=word + secret)
        assert nobody.get("/me").json()["username"] == name, word


@pytest.mark.parametrize(
    "header", ["Token", "Token a b", "Token \xe9\xff", "Token " + "0" * 64, "Bearer", "Bearer x"]
)
def test_a_malformed_token_is_refused(nobody, header):
    nobody.http.credentials(HTTP_AUTHORIZATION=header)
    assert error_of(nobody.get("/me")) == (401, "authentication_failed")


def test_a_guests_personal_token_cannot_turn_them_into_an_account(player, program):
    response = program("play").post("/auth/signup", username="Thief", password="seven of spades")
    assert error_of(response) == (403, "personal_token")
    assert player.get("/me").json()["guest"]


def test_a_player_has_only_so_many_tokens(player):
    answers = [player.post("/tokens", name="One more") for _ in range(MAX_PERSONAL_TOKENS + 1)]
    assert answers[-2].status_code == 201
    assert error_of(answers[-1]) == (409, "too_many_tokens")


def test_a_ticket_goes_out_of_date(player, clock, django_user_model):
    credential = django_user_model.objects.get().auth_token_set.get()
    now = credential.created
    prompt, late = issue_ticket(credential, now), issue_ticket(credential, now)
    assert redeem_ticket(prompt, now + TICKET_LIFETIME - timedelta(seconds=1)) == credential
    assert redeem_ticket(late, now + TICKET_LIFETIME) is None


@pytest.fixture
def guest(own_server):
    return Client(own_server.url).as_guest()


@pytest.fixture
def table(guest):
    return f"/games/{guest.post('/games', mode='practice', deal=1)['id']}"


def by_ticket(client, path):
    return f"{path}?ticket={client.post('/auth/ticket')['ticket']}"


def test_a_ticket_opens_one_socket_from_any_origin(guest, table):
    address, page = by_ticket(guest, table), Client(guest.url)
    with page.socket(address, Origin="https://elsewhere.example") as socket:
        assert socket.act(1, "t6-c1") == {"type": "ack", "seq": 1}
    with page.socket(address, Origin="https://elsewhere.example") as socket:
        assert socket.next("error")["code"] == "authentication_failed"
        assert close_code(socket) == 4401


def test_a_read_only_tokens_ticket_only_reads(guest, table):
    with Client(guest.url).socket(by_ticket(with_personal_token(guest, "read"), table)) as socket:
        assert socket.act(1, "t6-c1")["code"] == "read_only_token"
    assert guest.get(table)["seq"] == 0


def test_revoking_a_token_closes_its_sockets_and_no_others(guest, table):
    program, page = with_personal_token(guest, "play"), Client(guest.url)
    unused = by_ticket(program, table)
    with (
        program.socket(table) as by_header,
        page.socket(by_ticket(program, table)) as ticketed,
        guest.socket(table) as own,
    ):
        for socket in (by_header, ticketed, own):
            socket.next("state")
        guest.post(f"/tokens/{program.token_id}/revoke")
        assert (close_code(by_header), close_code(ticketed)) == (4401, 4401)
        assert own.act(1, "t6-c1")["type"] == "ack"
    with page.socket(unused) as socket:
        assert close_code(socket) == 4401


def test_signing_out_ends_a_token_and_closes_its_sockets(guest, table):
    with guest.socket(table) as socket:
        socket.next("state")
        assert guest.request("POST", "/auth/logout").status_code == 204
        assert close_code(socket) == 4401
    assert guest.request("GET", "/me").status_code == 401


@pytest.mark.parametrize(
    ("route", "as_guest"),
    [("/signout", False), ("/api/v1/auth/logout", False), ("/api/v1/auth/logout", True)],
)
def test_signing_out_closes_a_sessions_sockets(own_server, table, route, as_guest):
    session = browser_session(own_server.url)
    if not as_guest:
        fields = {"username": f"Leaver{len(route)}", "password": PASSWORD, "repeated": PASSWORD}
        assert session.post("/signup", data=fields).status_code == 302
        session.headers["X-CSRFToken"] = session.cookies["csrftoken"]
    cookie = cookie_header(session)
    with Client(own_server.url).socket(table, Cookie=cookie) as socket:
        socket.next("state")
        session.post(route)
        assert close_code(socket) == 4401


def test_a_ban_is_announced_to_the_players_sockets(player, django_user_model, monkeypatch):
    announced = []
    monkeypatch.setattr(wakeups, "announce", lambda topic, seq: announced.append(topic))
    user = django_user_model.objects.get()
    user.save()
    assert announced == []
    user.is_active = False
    user.save()
    assert announced == [f"player/{user.pk}"]
