from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from game.live import bulletin
from operations.models import Day, Hour
from tests.frontend.pages import words
from tests.races.racing import open_room
from tests.support.winning import winning_steps


def test_the_page_shows_who_is_here_and_what_waits(operator, new_player, worker, clock):
    gone, winner, host = new_player(), new_player(), new_player()
    gone.act(gone.start(deal=1), "t1-c1")
    clock.shift(timedelta(days=2))
    game = winner.start(deal=1)
    winner.act(game, *winning_steps(game))
    host.start(deal=1)  # With no move, it is not counted as a game.
    open_room(host)
    clock.shift(timedelta(seconds=42))
    worker.call("results.take_readings")
    worker.call("analysis.count_days")

    page = words(operator.get("/staff"))
    assert "Online21 game in play" in page
    assert [each.username in page for each in (gone, winner, host)] == [False, True, True]
    assert "Wins to verifyresults142 s" in page
    assert "Open cases0" in page
    assert "Beat: never heard from" in page
    assert list(Day.objects.order_by("day").values_list("players", "games")) == [
        (1, 1),
        (0, 0),
        (1, 1),
    ]

    worker.run("results.")
    worker.call("results.take_readings")
    # The win, and its deal's par. An hour keeps its highest readings.
    assert Hour.objects.values_list("online", "waiting", "oldest_seconds").get() == (2, 2, 42)


def test_its_queries_do_not_grow_with_the_players(operator, new_player):
    def queries_with_two_more():
        for each in (new_player(), new_player()):
            each.start(deal=1)
        operator.get("/staff")
        with CaptureQueriesContext(connection) as made:
            operator.get("/staff")
        return len(made)

    assert queries_with_two_more() == queries_with_two_more()


def test_an_administrator_announces_and_drains(operator, clock):
    too_long = operator.post("/staff", {"change": "announce", "text": "x" * 201})
    assert "at most 200 characters" in words(too_long)
    assert "x" * 201 in too_long.text
    operator.post("/staff", {"change": "announce", "text": "Back at nine"})
    assert "Draining." in words(
        operator.post("/staff", {"change": "drain", "minutes": 9}, follow=True)
    )
    assert bulletin.current == ("Back at nine", True)
    clock.shift(timedelta(seconds=5))
    assert "It is safe to stop the server." in words(operator.get("/staff"))
    for change in ("unannounce", "reopen"):
        operator.post("/staff", {"change": change})
    assert bulletin.current == ("", False)
    assert operator.post("/staff", {"change": "other"}).status_code == 400


def test_other_staff_may_only_look(operator):
    User.objects.update(is_superuser=False)
    page = operator.get("/staff")
    assert (page.status_code, 'name="change"' in page.text) == (200, False)
    for change in ("announce", "unannounce", "drain", "reopen", "invite", "withdraw"):
        assert operator.post("/staff", {"change": change, "minutes": 5}).status_code == 403
