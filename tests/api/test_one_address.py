"""A school behind one address, under the default limits."""

from collections import Counter
from contextlib import ExitStack

import pytest
from asgiref.sync import async_to_sync

from game.live.allowance import BURST_SECONDS, HEAVY, FrameBudget, TooMuchError, socket_place
from tests.api.helpers import PASSWORD

PEOPLE = 200
# The game's, the standings', their own news, and a second tab's.
SOCKETS_EACH = 4
# A browser pings each socket every 2.5 s.
PINGS_PER_SECOND = 0.4


def test_everyone_looks_around_signs_up_and_signs_in_with_a_slip_each_time(limits, new_player):
    """The clock stands still, so all of it falls within the shortest window."""
    pupil, statuses = new_player(guest=False), Counter()
    for seat in range(PEOPLE):
        name = f"Pupil{seat}"
        answers = [pupil.get("/me") for _ in range(3)]
        answers += [
            pupil.post("/auth/guest"),
            pupil.post("/auth/signup", username=name, password="short"),
            pupil.post("/auth/signup", username=name, password=PASSWORD),
            pupil.post("/auth/login", username=name, password="a slip"),
            pupil.post("/auth/login", username=name, password=PASSWORD),
        ]
        statuses[tuple(answer.status_code for answer in answers)] += 1
    assert statuses == {(200, 200, 200, 201, 400, 201, 401, 200): PEOPLE}


def test_those_who_are_nobody_share_the_requests_of_five_players(limits, nobody, player):
    limits(REQUESTS="2/m")
    answers = [nobody.get("/me") for _ in range(11)]
    assert [answer.status_code for answer in answers] == [200] * 10 + [429]
    assert answers[0]["RateLimit-Limit"] == "10"
    assert [player.get("/me").status_code for _ in range(3)] == [200, 200, 429]


@async_to_sync
async def watch(player_id, sockets, seconds):
    """Opens them all at once, and sends that many seconds' pings with no time to earn them back."""
    with ExitStack() as opened:
        for _ in range(sockets):
            opened.enter_context(socket_place("203.0.113.9"))
            budget = opened.enter_context(FrameBudget.of(player_id, "203.0.113.9"))
            budget.spend(HEAVY + round(seconds * PINGS_PER_SECOND))


def test_everyone_can_watch_at_once_though_no_one_player_could(limits, settings):
    watch(None, PEOPLE * SOCKETS_EACH, seconds=5)
    with pytest.raises(TooMuchError, match="frames"):
        watch(-1, PEOPLE * SOCKETS_EACH, seconds=BURST_SECONDS)
