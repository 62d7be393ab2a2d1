"""Plays out the tables in `access/`: every route, for every kind of caller.

A table may have a module of the same name, whose `set_scene` gives it more $names.
"""

import json
import re
from contextlib import suppress
from copy import deepcopy
from datetime import timedelta
from importlib import import_module
from itertools import chain
from pathlib import Path
from string import Template
from typing import NamedTuple

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import Resolver404, URLResolver, get_resolver, resolve

from accounts.models import User
from game.moderation.models import Complaint
from game.play.models import Game
from tests.api.helpers import PASSWORD, departures, shows_cards

TABLES = sorted(Path(__file__).with_name("access").glob("*.txt"))
CALLERS = ("nobody", "owner", "read", "play", "stranger", "winner", "loser")
# A read-only token may be exchanged for a ticket, and anyone may have a deal's par worked out.
HARMLESS_WRITES = re.compile(r'\w+ \w+ "(accounts_socketticket|play_deal)"')


class Row(NamedTuple):
    expected: list[str]
    method: str
    address: str
    body: str = "{}"


def read_table(table):
    for line in table.read_text().splitlines():
        if line and not line.startswith("#"):
            words = line.split(maxsplit=len(CALLERS) + 2)
            yield Row(words[: len(CALLERS)], *words[len(CALLERS) :])


def routes(patterns, prefix=""):
    """Each page, and each method of each API route. The admin guards all its pages in one way."""
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if not isinstance(pattern, URLResolver):
            view = getattr(pattern.callback, "cls", None)
            methods = set(view().allowed_methods) - {"HEAD", "OPTIONS"} if view else {"any"}
            yield from ((method, route) for method in methods)
        elif pattern.app_name != "admin":
            yield from routes(pattern.url_patterns, route)


def test_the_tables_have_every_route():
    covered = set()
    for row in chain.from_iterable(map(read_table, TABLES)):
        with suppress(Resolver404):  # A middleware answers the probes.
            route = resolve(re.sub(r"\$\w+", "1", row.address).partition("?")[0]).route
            covered |= {(method, route.removeprefix("^")) for method in (row.method, "any")}
    assert set(routes(get_resolver().url_patterns)) - covered == set()


@pytest.fixture
def callers(new_player, settings):
    settings.EMAIL_URL, settings.PUBLIC_URL = "memorymail://", "http://testserver"
    callers = {name: new_player(guest=False) for name in CALLERS}
    for name in ("owner", "stranger", "winner", "loser"):
        caller = callers[name]
        caller.adopt(caller.post("/auth/signup", username=name.title(), password=PASSWORD).json())
        caller.http.force_login(User.objects.get(username=name.title()))
    for scope in ("read", "play"):
        made = callers["owner"].post("/tokens", name=scope, scope=scope).json()
        callers[scope].adopt(made | {"username": "Owner"})
    return callers


@pytest.fixture
def names(callers, clock):
    """Sets the scene, and gives the values of the table's $names."""
    owner, winner, loser = callers["owner"], callers["winner"], callers["loser"]
    won, victory = owner.win(owner.start(deal=1)), winner.win(winner.start("daily"))
    owner.get("/daily")
    winner.post(f"/games/{victory['id']}/review")
    owner.post(f"/games/{won['id']}/review")
    room = owner.post("/rooms").json()["code"]
    loser.post(f"/rooms/{room}/join")
    loser.post(f"/rooms/{room}/ready")
    owner.post("/quick-race")
    names = {
        "password": PASSWORD,
        "complaint": Complaint.values[0],
        "token": owner.get("/tokens").json()["results"][0]["id"],
        "practice": owner.start(deal=1)["id"],
        "won": won["id"],
        "attempt": owner.start("daily")["id"],
        "victory": victory["id"],
        "defeat": loser.act(loser.start("daily"), "resign").json()["id"],
        "race": victory["race"],
        "number": Game.objects.get(pk=victory["id"]).deal.number,
        "board": json.dumps(victory["start"]),
        "solve": winner.post("/solves", board=victory["start"]).json()["id"],
        "room": room,
    }
    # Long enough for a look at the room or the queue to count as a sign of life.
    clock.shift(timedelta(seconds=8))
    return names


def ask(caller, row, names):
    """The answer and the writes behind it, which are then undone."""
    address, body = (Template(text).substitute(names) for text in (row.address, row.body))
    cookies = deepcopy(caller.http.cookies)
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        body = "" if row.method == "GET" else body
        response = caller.http.generic(row.method, address, body, "application/json")
        text = response.getvalue().decode(errors="replace")  # A picture is no text.
        if response.streaming:
            response.streaming_content = [text]
        transaction.set_rollback(True)
    caller.http.cookies = cookies
    writes = [each["sql"] for each in queries if re.match("INSERT|UPDATE|DELETE", each["sql"])]
    return response, text, writes


def outcome(response, text, names):
    cards = shows_cards(text, json.loads(names["board"]))
    number = str(names["number"]) in text.replace(",", "")
    return f"{response.status_code}{'c' * cards}{'n' * number}"


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.stem)
def test_each_caller_gets_what_the_table_says_in_the_schemas_shape(table, callers, names):
    if table.with_suffix(".py").exists():
        names |= import_module(f"tests.api.access.{table.stem}").set_scene(callers)
    faults = []
    for row in read_table(table):
        outcomes = []
        for name, caller in callers.items():
            response, text, writes = ask(caller, row, names)
            outcomes.append(outcome(response, text, names))
            found = []
            if row.address.startswith("/api/v1/") and row.address != "/api/v1/schema":
                route = re.sub(r"<\w+:(\w+)>", r"{\1}", response.resolver_match.route)
                found += departures(row.method, route.removeprefix("api/v1"), response)
                if name == "read" and response.wsgi_request.user.is_authenticated:
                    found += [sql[:80] for sql in writes if not HARMLESS_WRITES.match(sql)]
            faults += [f"{row.method} {row.address} for {name}: {fault}" for fault in found]
        if outcomes != row.expected:
            faults.append(f"{row.method} {row.address} {row.body} gave {' '.join(outcomes)}")
    assert not faults, "\n".join(faults)
