from playwright.sync_api import expect

from tests.browser.table import NEXT_FRAME
from tests.support.client import Client


def scrolled_to(target):
    """Swagger UI draws only the part of a long list that is on the screen."""
    for top in range(0, 20_000, 400):
        target.page.evaluate(f"top => {{ scrollTo(0, top); return {NEXT_FRAME}; }}", top)
        if target.count():
            break
    return target


def test_the_docs_run_a_request_as_a_guest_and_load_nothing_from_elsewhere(visit, server):
    page, addresses = visit("/how-to-play"), []
    page.on("request", lambda request: addresses.append(request.url))
    page.set_default_timeout(90_000)  # Swagger UI is slow to draw on a busy machine.
    page.get_by_role("contentinfo").get_by_role("link", name="API").click()
    page.get_by_role("button", name="Try it as a new guest").click()
    expect(page.locator("#trying-as")).to_contain_text("now come from")
    name = page.locator("#trying-as").inner_text().split()[-1].removesuffix(".")

    scrolled_to(page.get_by_text("Find out who you are")).click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text(f'"username": "{name}"')

    other = Client(server.url).as_guest()
    for pasted in (other.token, f"Token {other.token}"):
        page.locator(".auth-wrapper").get_by_role("button", name="Authorize").click()
        expect(page.locator(".auth-container")).to_have_count(1)
        page.get_by_role("button", name="Remove authorization").click()
        page.locator(".auth-container input").fill(pasted)
        page.get_by_role("button", name="Apply credentials").click()
        page.locator(".auth-container").get_by_role("button", name="Close").click()
        with page.expect_response("**/me") as answer:
            scrolled_to(page.get_by_role("button", name="Execute")).click()
        assert answer.value.json()["username"] == other.username
    assert [each for each in addresses if not each.startswith((server.url, "data:"))] == []


def test_a_token_is_made_shown_once_and_revoked_on_the_account_page(visit, server):
    page = visit("/signup?next=/account")
    page.get_by_label("Name", exact=True).fill("TokenMaker")
    for label in ("Password", "Password again"):
        page.get_by_label(label, exact=True).fill("seven of spades")
    page.keyboard.press("Enter")
    page.get_by_label("What is it for?").fill("<b>My bot</b>")
    page.get_by_role("radio", name="Read and play").check()
    page.locator("#tokens").get_by_label("Your password").fill("seven of spades")
    page.locator("#password summary").click()
    offer = page.locator("#revoke-tokens")
    expect(offer).to_be_hidden()
    page.get_by_role("button", name="Create token").click()
    expect(offer.get_by_role("checkbox", name="Also revoke my API tokens (1)")).to_be_checked()
    expect(page.locator("#token-password")).to_have_value("")
    listed = page.get_by_role("list", name="Your tokens")
    expect(listed).to_contain_text("<b>My bot</b>Read and play")
    program = Client(server.url, page.get_by_label("Copy your new token now.").input_value())
    assert program.post("/games", mode="practice", deal=1)["status"] == "playing"

    page.reload()
    expect(listed).to_contain_text(program.token[:6])
    expect(page.locator("#token-secret")).to_have_value("")
    assert program.token not in page.content()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Revoke <b>My bot</b>").click()
    expect(listed).to_be_hidden()
    assert program.request("GET", "/me").status_code == 401
