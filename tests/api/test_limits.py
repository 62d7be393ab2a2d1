import re
from datetime import timedelta

import pytest
from django.test import Client as Browser

from accounts.models import User
from common.api.limits import Limit, check_rates
from tests.api.helpers import PASSWORD, departures
from tests.support.client import Client
from tests.support.players import error_of
from tests.support.processes import ROOT


def spent(response):
    """The limit that refused."""
    assert error_of(response) == (429, "rate_limited")
    return response.json()["error"]["limit"]


def test_a_refusal_says_when_to_come_back(limits, nobody, clock):
    limits(GUESTS="2/10m")
    assert [nobody.post("/auth/guest").status_code for _ in range(2)] == [201, 201]
    clock.shift(timedelta(seconds=100))
    refused = nobody.post("/auth/guest")
    assert (spent(refused), refused["Retry-After"]) == ("guests", "500")
    assert departures("POST", "/auth/guest", refused) == []
    assert User.objects.count() == 2
    clock.shift(timedelta(seconds=500))
    assert nobody.post("/auth/guest").status_code == 201


def stated(response):
    parts = ("Limit", "Remaining", "Reset", "Policy")
    return [response.get(f"RateLimit-{part}") for part in parts]


def test_answers_state_the_limit_with_the_fewest_uses_left(player, limits, clock):
    limits(GAMES="1/10m")
    assert stated(player.get("/me")) == ["1200", "1199", "60", '1200;w=60;name="requests"']
    clock.shift(timedelta(seconds=20))
    assert stated(player.get("/games/missing"))[1:3] == ["1198", "40"]
    for status in (201, 429):
        response = player.post("/games", mode="practice", deal=1)
        assert response.status_code == status
        assert stated(response) == ["1", "0", "600", '1;w=600;name="games"']
    assert response["Retry-After"] == response["RateLimit-Reset"]


def test_the_headers_do_not_count_out_other_peoples_guesses(limits, nobody):
    limits(PASSWORDS="1/m")
    tried, refused = (nobody.post("/auth/login", username="Ace", password="x") for _ in range(2))
    assert "sign_ins" in tried["RateLimit-Policy"]
    assert "passwords" in refused["RateLimit-Policy"]


def test_no_limit_is_stated_when_there_is_none(nobody):
    assert stated(nobody.get("/me")) == [None] * 4


def test_only_a_stream_spends_the_limit_on_streams(limits, nobody):
    limits(STREAMS="1/m")
    lines = {"Accept": "application/x-ndjson"}
    assert nobody.http.get("/api/v1/games", headers=lines)["RateLimit-Remaining"] == "0"
    assert spent(nobody.http.get("/api/v1/games", headers=lines)) == "streams"
    assert nobody.get("/games").status_code == 200


def test_a_guest_session_spends_the_same_limit_as_a_guest_token(limits, nobody):
    limits(GUESTS="1/h")
    nobody.post("/auth/guest")
    assert spent(nobody.post("/auth/session")) == "guests"


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        ("203.0.113.1", "203.0.113.2", False),
        ("203.0.113.1", "::ffff:203.0.113.1", True),
        ("2001:db8:0:1::1", "2001:db8:0:1::2", True),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", False),
    ],
)
def test_what_counts_as_one_address(limits, worker, first, second, shared):
    limits(GUESTS="1/h")
    answers = [Browser(REMOTE_ADDR=each).post("/api/v1/auth/guest") for each in (first, second)]
    assert [answer.status_code for answer in answers] == [201, 429 if shared else 201]


@pytest.mark.parametrize(
    ("limit", "route", "body"),
    [
        ("GAMES", "/games", {"mode": "practice", "deal": 1}),
        ("REQUESTS", "/games", {"mode": "practice", "deal": 1}),
        ("SUBMISSIONS", "/submissions", {"deal": 1, "solution": "6a"}),
        ("SOLVER", "/games/{id}/hint", {"seq": 1}),
        ("ANALYSES", "/solves", {"deal": 1}),
        ("ROOMS", "/rooms", {}),
    ],
)
def test_one_players_excess_costs_a_neighbour_nothing(player, rival, limits, limit, route, body):
    mine, theirs = (route.format(**each.start(deal=1)) for each in (player, rival))
    limits(**{limit: "1/m"})
    assert player.post(mine, **body).status_code < 300
    assert spent(player.post(mine, **body)) == limit.lower()
    assert rival.post(theirs, **body).status_code < 300


@pytest.mark.parametrize("door", ["/api/v1/auth/login", "/signin", "/admin/login/"])
class TestEveryWayIn:
    def attempt(self, door, name, address):
        as_json = {"content_type": "application/json"} if door.startswith("/api") else {}
        credentials = {"username": name, "password": "a wrong guess"}
        return Browser(REMOTE_ADDR=address).post(door, credentials, **as_json)

    def test_limits_an_address(self, limits, worker, clock, door):
        limits(SIGN_INS="1/m")
        assert self.attempt(door, "Ace", "203.0.113.1").status_code != 429
        refused = self.attempt(door, "King", "203.0.113.1")
        assert (refused.status_code, refused["Retry-After"]) == (429, "60")
        assert "Too many sign-ins" in refused.text

    def test_limits_a_name(self, limits, worker, door):
        limits(PASSWORDS="1/m")
        self.attempt(door, "Ace", "203.0.113.1")
        assert self.attempt(door, " ACE", "203.0.113.2").status_code == 429
        assert self.attempt(door, "King", "203.0.113.2").status_code != 429


def test_the_page_and_the_api_share_the_sign_up_limit(limits, nobody, client):
    limits(SIGN_UPS="1/h")
    assert nobody.post("/auth/signup", username="Ace", password=PASSWORD).status_code == 201
    form = {"username": "King", "password": PASSWORD, "repeated": PASSWORD}
    assert client.post("/signup", form).status_code == 429
    assert User.objects.count() == 1


def test_a_classroom_behind_one_address_can_play(limits, new_player):
    """With the default limits, and all in one instant."""
    for seat in range(40):
        pupil, name = new_player(guest=False), f"Pupil{seat}"
        answers = [pupil.get("/daily"), pupil.get("/leaderboards/daily"), pupil.post("/auth/guest")]
        pupil.adopt(answers[-1].json())
        game = pupil.start("daily")
        answers += [
            pupil.act(game, "t1-c1", seq=1),
            pupil.post("/auth/signup", username=name, password=PASSWORD),
            pupil.post("/auth/login", username=name, password=PASSWORD),
        ]
        assert [answer.status_code for answer in answers] == [200, 200, 201, 200, 201, 200]


@pytest.mark.parametrize(
    ("rates", "complaint"),
    [({"GUESTS": "lots"}, "FREECELL_LIMIT_GUESTS is 'lots'"), ({"GEUSTS": "5/h"}, "no limit")],
)
def test_a_rate_that_cannot_be_read_is_reported_at_start(limits, rates, complaint):
    limits(**rates, GAMES="5/10m")
    (error,) = check_rates()
    assert complaint in error.msg


def test_the_manual_states_every_limit():
    rows = re.findall(
        r"^\| `(\w+)` \| (\d+/\w+) \|", (ROOT / "docs/api/README.md").read_text(), re.M
    )
    assert dict(rows) == {limit.name.lower(): limit.default for limit in Limit}


def test_a_chunked_body_is_read(own_server):
    guest, as_json = Client(own_server.url).as_guest(), {"Content-Type": "application/json"}
    response = guest.request(
        "POST", "/rooms", as_json, content=iter([b'{"difficulty":', b'"hard"}'])
    )
    assert response.json()["rules"]["key"] == "hard"


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused(own_server, settings, chunked):
    body = b'{"mode": "practice", "board": "%s"}' % (b" " * settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    guest, as_json = Client(own_server.url).as_guest(), {"Content-Type": "application/json"}
    response = guest.request("POST", "/games", as_json, content=iter([body]) if chunked else body)
    assert error_of(response) == (413, "too_large")
