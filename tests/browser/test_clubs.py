"""A club, from its founding to a removal, and friends who find each other."""

import re

from playwright.sync_api import expect

from tests.support.accessibility import serious_violations
from tests.support.client import Client

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def confirm(page, name):
    press(page, name)
    page.locator("#confirm-yes").click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_an_organiser_runs_a_private_club_with_a_member_on_a_phone(visit):
    owner = visit("/clubs")
    owner.get_by_label("Name", exact=True).fill("<b>Lunch League")
    owner.get_by_role("switch", name="Private").check()
    owner.get_by_role("button", name="Start the club").dblclick()
    expect(owner.get_by_role("heading", level=1)).to_have_text("<b>Lunch League")
    press(owner, "Invite")
    link = owner.get_by_label("By link").input_value()
    assert serious_violations(owner) == []

    member = visit(link, **PHONE)
    press(member, "Join the club")
    expect(member.get_by_text("You are a member")).to_be_visible()
    name = member.locator("#account-name").text_content()
    assert (fits(member), serious_violations(member)) == (True, [])

    owner.reload()
    press(owner, f"Manage {name}")
    press(owner, "Make an admin")
    expect(member.locator("#toast")).to_have_text("You are now an admin of <b>Lunch League.")
    member.get_by_role("link", name=re.compile("Inbox.*1")).click()
    expect(member.locator("#notices .unread")).to_have_count(1)
    expect(member.locator("#unread")).to_be_hidden()

    press(owner, f"Manage {name}")
    confirm(owner, "Remove from the club")
    expect(member.locator("#notices")).to_contain_text("You were removed from a private club.")
    assert serious_violations(member) == []
    assert member.request.get(link).status == 404


def test_a_follower_sees_a_friend_at_play_and_nothing_interrupts_their_own_game(visit, server):
    friend = Client(server.url).as_guest()
    friend.post("/games", mode="daily", difficulty="easy")
    page = visit("/friends", **PHONE)
    page.get_by_role("searchbox").fill(friend.username.lower())
    page.keyboard.press("Enter")
    press(page, f"Follow {friend.username}")
    expect(page.locator("#following")).to_contain_text("Playing · daily")
    assert (fits(page), serious_violations(page)) == (True, [])
    name = page.locator("#account-name").text_content()

    sockets = []
    with page.expect_websocket(lambda socket: "/ws/games/" in socket.url):
        page.goto("/play?mode=solo")
        page.on("websocket", lambda socket: sockets.append(socket.url))
    friend.post(f"/players/{name}/follow")
    page.wait_for_timeout(2500)  # Longer than any other page waits to open its socket.
    expect(page.locator("#unread")).to_be_hidden()
    page.locator(".tool[data-opens=menu]").click()
    press(page, "Give up")
    if page.locator("#confirm").is_visible():
        page.locator("#confirm-yes").click()
    expect(page.locator("#unread-count")).to_have_text("1")
    assert [url for url in sockets if url.endswith("/ws/me")] == []


def test_a_rooms_member_reacts_and_calls_a_friend(visit, server):
    host = Client(server.url).as_guest()
    room = f"/rooms/{host.post('/rooms')['code']}"
    page = visit(room)
    page.get_by_label("Your nickname in this room").fill("Sam")
    press(page, "Join the room")
    press(page, "Good luck")
    host.post(f"{room}/react", reaction="thanks")
    expect(page.get_by_role("log")).to_contain_text("Sam: Good luck")
    expect(page.get_by_role("log")).to_contain_text(f"{host.username}: Thanks")

    friend = Client(server.url).as_guest()
    press(page, "Invite")
    page.get_by_label("Their name").fill(friend.username)
    page.keyboard.press("Enter")
    expect(page.locator("#called-status")).to_contain_text(friend.username)
    assert friend.get("/inbox")["results"][0]["link"] == room
