from datetime import timedelta

import pytest

from common import server_time
from game.play.models import Game
from game.play.verification.rulings import clear_win, remove_win
from game.social import tasks
from game.social.clubs.notices import CLOSED
from game.social.inbox.telling import tell
from tests.api.helpers import with_personal_token
from tests.races.racing import ok, sign_in, sign_up
from tests.social.clubbing import browser_of, found, slug_of, told, user
from tests.support.client import Client


def test_telling_twice_tells_once_and_reading_stops_at_what_was_seen(player, rival, clock):
    slug, both = slug_of(found(player)), [user(player).pk, user(rival).pk]
    for occasion in ("first", "first", "second"):
        tell(both, CLOSED, slug, server_time.now(), occasion=occasion)
    newer, older = ok(player.get("/inbox"))["results"]
    assert ok(player.post("/inbox/read", through=older["id"])) == {"unread": 1}
    assert ok(rival.get("/inbox"))["unread"] == 2
    assert (newer["kind"], newer["subject"]) == ("club_closed", slug)
    clock.shift(timedelta(days=91))
    tasks.purge_notices()
    assert told(player) == []


def test_a_notice_names_things_as_they_are_now(player, rival):
    club = found(sign_up(player))
    ok(player.post(f"{club}/invite", username=rival.username))
    ok(player.post("/account/name", username="Renamed"))
    ok(player.post(f"{club}/settings", name="Night Owls"))
    assert told(rival) == ["Renamed invited you to join Night Owls."]


def test_a_guests_notices_wait_in_their_account(player, rival, new_player):
    ok((fan := new_player()).post(f"/players/{player.username}/follow"))
    sign_in(player, sign_up(rival))
    assert told(rival) == [f"{fan.username} now follows you."]


def test_a_verdict_is_told_only_if_it_changes_something(player):
    won = Game.objects.filter(pk=player.win(player.start("daily"))["id"])

    def rulings_after(ruling):
        ruling(won.get())
        return [notice["figures"]["ruling"] for notice in ok(player.get("/inbox"))["results"]]

    assert rulings_after(clear_win) == []
    won.update(flag_reason="Too fast.")
    assert rulings_after(clear_win) == ["cleared"]
    assert rulings_after(remove_win) == rulings_after(remove_win) == ["removed"]
    assert told(player) == ["A moderator removed your daily win of 9 March from the leaderboards."]
    assert rulings_after(clear_win) == ["restored"]


@pytest.mark.parametrize("path", ["/", "/play"])
def test_a_guest_whom_nobody_knows_gets_no_script_for_the_bell(player, rival, client, path):
    assert 'id="bell"' not in client.get(path).text
    browser = browser_of(player)
    assert "bell.js" not in browser.get(path).text
    ok(rival.post(f"/players/{player.username}/follow"))
    page = browser.get(path).text
    assert "bell.js" in page
    assert '<b id="unread-count">1</b>' in page


def test_a_program_hears_what_it_missed_and_then_what_is_new(server):
    listener, early, late = (Client(server.url).as_guest() for _ in range(3))
    early.post(f"/players/{listener.username}/follow")
    with with_personal_token(listener, "play").socket("/me") as socket:
        (missed,) = socket.next("inbox")["notices"]
        assert missed["sender"]["username"] == early.username
        late.post(f"/players/{listener.username}/follow")
        # Well within the poll, so it was woken.
        assert socket.next("inbox", timeout=20)["unread"] == 2
        socket.send(type="read", through=missed["id"])
        assert [each["unread"] for each in socket.next("inbox")["notices"]] == [True, False]


def test_a_program_hears_that_its_game_is_starting(server):
    host, member = (Client(server.url).as_guest() for _ in range(2))
    room = f"/rooms/{host.post('/rooms')['code']}"
    member.post(f"{room}/join"), member.post(f"{room}/ready", ready=True)
    with member.socket("/me") as socket:
        assert socket.next("inbox")["games"] == []
        host.post(f"{room}/start")
        assert socket.next("inbox", timeout=20)["games"] == [member.get(room)["me"]["game"]]
