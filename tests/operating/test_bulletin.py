"""The announcement, and the drain."""

import re
from datetime import timedelta

import pytest
from django.core.management import CommandError

from common import server_time
from game.play.models import Deal, Game
from game.play.starting import STARTERS
from game.races.models import Member, Race
from operations.activity import under_way
from operations.bulletins import hear_bulletin
from tests.races.racing import ok, open_room, race_in
from tests.support.players import error_of
from tests.support.winning import winning_steps

DRAINING = 503, "draining"


def banner(client, path="/privacy"):
    found = re.search(r'<aside id="bulletin"([^>]*)>(.*?)</aside>', client.get(path).text, re.S)
    return None if "hidden" in found[1] else found[2]


def test_an_announcement_is_text_costs_no_query_and_lapses(
    worker, clock, client, run, django_assert_num_queries
):
    assert banner(client) is None
    assert run("announce", "<b>Cup</b>\nat 8", "--hours=2") == "Every page says: <b>Cup</b> at 8\n"
    with django_assert_num_queries(0):
        assert "&lt;b&gt;Cup&lt;/b&gt; at 8" in banner(client)
    # The service worker would keep these for good.
    assert banner(client, "/offline") is banner(client, "/play/offline?stored=1") is None
    clock.shift(timedelta(hours=2))
    hear_bulletin(server_time.now())
    assert banner(client) is None


@pytest.mark.parametrize(
    "arguments",
    [
        ("announce", "x" * 201),
        ("announce", " "),
        ("announce", "--hours=3"),
        ("drain", "--minutes=0"),
    ],
)
def test_bad_input_changes_nothing(worker, run, arguments):
    run("announce", "Stays")
    with pytest.raises(CommandError):
        run(*arguments)
    assert "Stays" in run("announce")
    assert run("announce", "--remove") == "There is no announcement.\n"


def test_a_drain_starts_nothing_and_lets_games_finish(player, rival, client, run, caplog):
    solo, daily = player.start("solo"), player.start("daily")
    practice = player.start(deal=1)
    player.worker.run()
    games, pooled = Game.objects.count(), Deal.objects.filter(pooled=True).count()
    run("drain", "--no-wait")

    assert "no new game or race can start" in banner(client)
    for mode in STARTERS:
        assert error_of(rival.post("/games", mode=mode)) == DRAINING, mode
    assert "ERROR" not in caplog.text
    for refused in (
        player.post("/games", mode="solo"),
        rival.post("/games", mode="practice", deal=1),
        rival.post("/ghost-races"),
        rival.post("/quick-race"),
    ):
        assert (error_of(refused), refused["Retry-After"]) == (DRAINING, "60")
    assert (Game.objects.count(), Deal.objects.filter(pooled=True).count()) == (games, pooled)

    assert player.start("daily")["id"] == daily["id"]
    assert player.win(solo)["status"] == "won"
    assert rival.post("/submissions", deal=1, actions=winning_steps(practice)).status_code == 202
    run("drain", "--end")
    assert (rival.post("/games", mode="daily").status_code, banner(client)) == (201, None)


def test_no_race_starts_for_those_who_were_already_waiting(player, rival, run, clock):
    room = open_room(player, rival)
    for each in (player, rival):
        ok(each.post("/quick-race"))
    Member.objects.update(ready=True)
    run("drain", "--no-wait")
    for _ in range(2):
        clock.shift(timedelta(seconds=3))
        assert {ok(each.get("/quick-race"))["state"] for each in (player, rival)} == {"waiting"}
    ok(player.get(room))
    assert error_of(player.post(f"{room}/start")) == DRAINING
    assert error_of(rival.post(f"{room}/ready")) == DRAINING
    assert not Race.objects.exists()
    run("drain", "--end")
    assert ok(player.get("/quick-race"))["state"] == "matched"


def test_it_is_safe_once_races_end_and_games_are_finished_or_left(new_player, run, clock):
    host, guest, idler = new_player(), new_player(), new_player()
    room = open_room(host, guest)
    games = race_in(room, host, guest)
    idler.start(deal=1)
    run("drain", "--no-wait")
    clock.shift(timedelta(seconds=10))
    assert under_way(server_time.now()) == (3, 1, False)
    # A race's clock would run on through a restart, however still its racers are.
    clock.shift(timedelta(minutes=3))
    assert under_way(server_time.now()) == (0, 1, False)
    for racer, game in zip((host, guest), games, strict=True):
        racer.act(game, "resign")
    host.worker.call("results.sweep_races")
    assert "It is safe to stop" in run("drain")


def test_a_drain_is_not_safe_until_all_have_heard_and_ends_by_itself(player, run, clock):
    assert not under_way(server_time.now()).is_safe_to_stop
    run("drain", "--no-wait", "--minutes=5")
    assert not under_way(server_time.now()).is_safe_to_stop
    clock.shift(timedelta(minutes=5))
    hear_bulletin(server_time.now())
    assert not under_way(server_time.now()).is_safe_to_stop
    player.start(deal=1)
