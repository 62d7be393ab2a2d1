import asyncio

import pytest

from config.admission import line as rules
from config.admission.claims import TICKET_COOKIE, Claim, claim_of, ticket_for
from config.admission.line import Line, TurnedAwayError


def page(caller, since=0):
    return Claim(False, caller, since)


def play(caller):
    return Claim(True, caller, 100)


def outcomes(claims, threads=1, lateness=0.0, patience=5.0):
    """Each claim's number, as it is let in or turned away, when all wait behind one request."""
    served, refused = [], []

    async def ask(line, number, claim):
        try:
            async with line.turn(claim, patience):
                served.append(number)
                await asyncio.sleep(0)
        except TurnedAwayError:
            refused.append(number)

    async def crowd():
        line = Line(threads, lambda: lateness)
        async with line.turn(page("first"), patience):
            asking = [asyncio.create_task(ask(line, *each)) for each in enumerate(claims)]
            await asyncio.sleep(0)
        await asyncio.gather(*asking)

    asyncio.run(crowd())
    return served, refused


def test_play_goes_first_and_then_whoever_has_waited_longest():
    assert outcomes([page("a", 3), page("b", 1), play("c"), page("d", 2)]) == ([2, 1, 3, 0], [])


def test_one_callers_many_requests_hold_nobody_else_up():
    served, _ = outcomes([page("hog", n) for n in range(16)] + [page("other", 99)])
    assert served[:2] == [0, 16]


def test_nor_do_many_that_pass_for_play():
    served, _ = outcomes([play(str(n)) for n in range(16)] + [page("other")])
    assert served[:5] == [0, 1, 2, 16, 3]


def test_a_full_line_turns_away_its_last_and_not_its_newest(monkeypatch):
    monkeypatch.setattr(rules, "MOST_WAITING", 2)
    assert outcomes([page("a", 5), page("b", 6), page("c", 1), play("d")]) == ([3, 2], [1, 0])


def test_while_moves_are_late_only_play_is_let_in():
    assert outcomes([page("a"), play("b"), play("c")], lateness=0.2, patience=0.3) == ([1, 2], [0])


def test_slow_requests_leave_threads_for_other_callers_and_for_play():
    async def let_in(claims):
        line, running = Line(4, lambda: 0), []

        async def stay(claim):
            async with line.turn(claim, None):
                running.append(claim.caller)
                await asyncio.Future()

        staying = []
        for claim in claims:
            staying.append(asyncio.create_task(stay(claim)))
            await asyncio.sleep(3 * rules.FRESH_SECONDS)
        return list(running)

    claims = [page("hog")] * 3 + [page("a"), page("b"), play("c")]
    assert asyncio.run(let_in(claims)) == ["hog", "hog", "a", "c"]


def request(path="/", **headers):
    listed = [(name.encode(), value.encode()) for name, value in headers.items()]
    return claim_of({"path": path, "headers": listed, "client": ("192.0.2.1", 1)})


def test_a_ticket_keeps_its_holders_place_unless_it_is_forged_or_old(clock):
    first = request(cookie="csrftoken=a")
    ticket = ticket_for(first)
    clock.shift(10)
    assert request(cookie=f"csrftoken=a; {TICKET_COOKIE}={ticket}") == first
    assert request(cookie=f"{TICKET_COOKIE}=0{ticket[1:]}").since == first.since + 10
    clock.shift(60)
    assert request(cookie=f"{TICKET_COOKIE}={ticket}").since == first.since + 70


def test_people_at_one_address_are_separate_callers():
    callers = [request(), request(cookie="a=1"), request(cookie="a=2"), request(authorization="b")]
    assert len({claim.caller for claim in callers}) == 4


@pytest.mark.parametrize(
    ("path", "is_urgent"),
    [
        ("/api/v1/games/x1/actions", True),
        ("/api/v1/games/x1", True),
        ("/games/x1", True),
        ("/readyz", True),
        ("/api/v1/games", False),
        ("/games/x1/replay", False),
        ("/", False),
    ],
)
def test_what_a_running_clock_needs_is_urgent(path, is_urgent):
    assert request(path).is_urgent == is_urgent
