"""Holds the service to the table in docs/hosts/operating.md."""

import re
from datetime import timedelta

from celery import current_app
from django.apps import apps

from accounts.models import User
from common import server_time
from events.models import Event
from game.races.models import Room
from operations.invitations import invite
from operations.models import Hour, Invitation
from tests.races.racing import ok, open_room, quick_race, race_in, sign_up
from tests.support.processes import ROOT

_SECTION = re.search(
    r"## What is kept.*?\n## ",
    (ROOT / "docs/hosts/operating.md").read_text(encoding="utf-8"),
    re.DOTALL,
)[0]
ROWS = re.findall(r"^\| (`.*?) \| (\w.*?) \|(.*)\|$", _SECTION, re.MULTILINE)
PURGES = {name for _, _, task in ROWS for name in re.findall(r"`(\w+)`", task)}
SCHEDULED = {task.partition(".")[2]: task for task in current_app.conf.beat_schedule}


def test_every_model_has_one_stated_retention():
    stated = [label for tables, _, _ in ROWS for label in re.findall(r"`([\w.]+)`", tables)]
    models = [model._meta.label for model in apps.get_models() if not model._meta.proxy]
    assert sorted(stated) == sorted(models), "State its retention in docs/hosts/operating.md."


def test_every_purge_is_stated_and_every_purge_and_sweeper_is_scheduled():
    current_app.loader.import_default_modules()
    tasks = {task.partition(".")[2] for task in current_app.tasks}
    assert {task for task in tasks if task.startswith("purge_")} <= PURGES
    assert PURGES | {task for task in tasks if task.startswith("sweep_")} <= SCHEDULED.keys()


def test_years_of_purges_take_nothing_that_a_player_can_reach(player, rival, client, worker, clock):
    sign_up(player)
    daily = rival.win(rival.start("daily"))
    room = open_room(player, rival)
    games = [daily]
    for race in (lambda: race_in(room, player, rival), lambda: quick_race(player, rival)):
        mine, theirs = race()
        games += [player.win(mine), rival.act(theirs, "t1-c1", "resign").json()]
        worker.run("results.")
    cup = ok(player.post("/tournaments", name="Cup", difficulty="easy", deals=1, minutes=10))["id"]
    ok(player.post(f"/tournaments/{cup}/join"))
    games.append(player.win(ok(player.post(f"/tournaments/{cup}/next"))))
    worker.call("results.take_readings")
    invite("", 1, 7, server_time.now())

    clock.shift(timedelta(days=3 * 365))
    client.force_login(User.objects.get(username=player.username))
    paths = [
        *(f"/games/{game['id']}/replay" for game in games),
        *(f"/races/{game['race']}" for game in games[:-1]),
        *(f"/players/{each.username}/games" for each in (player, rival)),
        f"/leaderboards/daily?date={daily['day']}",
        f"/leaderboards/global?period=week&date={daily['day']}",
        f"/tournaments/{cup}/standings",
    ]
    before = [ok(client.get(f"/api/v1{path}")) for path in paths]
    lapsed = (
        Room.objects,
        Event.objects.exclude(at=server_time.now()),
        Hour.objects,
        Invitation.objects,
    )
    assert all(rows.exists() for rows in lapsed)
    for purge in sorted(PURGES):
        worker.call(SCHEDULED[purge])
    assert not any(rows.exists() for rows in lapsed)
    # A race stays, but no longer leads to its room.
    kept = [each | {"room": None} if "room" in each else each for each in before]
    assert [ok(client.get(f"/api/v1{path}")) for path in paths] == kept
