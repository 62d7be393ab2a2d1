"""Large print: the size of ranks and controls, and the settings that clear the table."""

from playwright.sync_api import expect

from tests.browser.positions import arranged, table_with
from tests.browser.table import NEXT_FRAME, PHONE, Table, post

# The least height of a rank's ink in a column of 15, by screen.
RANK_PX = {(768, 1024): 30, (1024, 768): 28, (1366, 768): 28, (390, 750): 18, (844, 390): 18}
# The last three are a tablet, both ways up, and a laptop at 200% zoom.
SCREENS = [*RANK_PX, (360, 640), (640, 360), (384, 512), (512, 384), (683, 384)]

# From the face's pixels: the rows of the strip that have ink in its left third.
RANK_HEIGHT = """async (card) => {
  const face = Object.assign(new Image(), { src: card.style.backgroundImage.slice(5, -2) });
  await face.decode();
  const { width, height, top } = card.getBoundingClientRect();
  const strip = document.querySelector("[data-card='7S']").getBoundingClientRect().top - top;
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.drawImage(face, 0, 0, width, height);
  const hasInk = (_, row) => pen.getImageData(0, row, width / 3, 1).data.some((part) => part > 0);
  return Array.from({ length: strip }).filter(hasInk).length;
}"""

POOR_CONTROLS = """() => [...document.querySelectorAll(".rail :is(button, a.button, label)")]
  .filter((control) => control.getClientRects().length)
  .flatMap((control) => {
    const { width, height, right, bottom } = control.getBoundingClientRect();
    const words = control.innerText.trim();
    return [
      !/[a-z]{3}/.test(words) && "has no word",
      Math.min(width, height) < 44 && "is small",
      control.scrollWidth > control.clientWidth && "overflows",
      (right > innerWidth || bottom > innerHeight) && "is off screen",
    ].filter(Boolean).map((fault) => `${words || control.outerHTML} ${fault}`);
  })"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    for _ in range(2):
        page.evaluate(NEXT_FRAME)


def test_ranks_are_large_in_a_column_of_15_and_controls_at_any_size_or_zoom(visit):
    board = arranged("KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H" + " / *" * 7)
    board["columns"][0][:0] = [column.pop() for column in board["columns"][1:4]]
    table = table_with(visit(), board)
    # It takes a line from the felt.
    table.page.locator("#verdict").evaluate("verdict => { verdict.hidden = true }")

    for screen in SCREENS:
        resize(table.page, *screen)
        assert table.page.evaluate(POOR_CONTROLS) == [], screen
        assert table.card("8H").evaluate(RANK_HEIGHT) >= RANK_PX.get(screen, 11), screen


def test_the_panel_of_each_way_to_play_fits_with_the_controls(visit):
    page = visit()
    post(page, "/auth/session")
    event = post(page, "/tournaments", name="Club night", deals=3, minutes=30, access="open")
    post(page, f"/tournaments/{event['id']}/join")

    for query in ("mode=practice&deal=7", "mode=streak", f"tournament={event['id']}", "mode=daily"):
        Table.open(page, f"/play?{query}")
        expect(page.locator("#way p, #standings li").first).to_be_attached()
        for screen in ((360, 640), (844, 390), (1024, 768)):
            resize(page, *screen)
            assert page.evaluate(POOR_CONTROLS) == [], (query, screen)


def test_new_settings_join_the_stored_ones_and_a_hidden_clock_warns_of_the_end(visit):
    page = visit()
    page.clock.install()
    table = Table.open(page, "/deal/1", theme="dark", timeLimit=True)
    before = page.evaluate("JSON.parse(localStorage['freecell:settings'])")
    large = table.card("8H").get_attribute("style")

    page.get_by_role("banner").get_by_role("button", name="Settings").click()
    expect(page.get_by_label("Large print")).to_be_checked()
    page.get_by_label("Traditional").check()
    page.get_by_label("Hide the clock").check()
    page.get_by_label("Left-handed layout").check()
    page.reload()
    table.ready()

    added = {"cardFaces": "classic", "hideClock": True, "leftHanded": True}
    after = page.evaluate("JSON.parse(localStorage['freecell:settings'])")
    assert after == {"version": 1, "value": before["value"] | added}
    assert "0%200%20100%20120" in large
    assert "0%200%20100%20140" in table.card("8H").get_attribute("style")
    assert table.tool("undo").bounding_box()["x"] < table.point("f")[0] < table.point("c1")[0]
    expect(page.locator("#time")).to_be_hidden()
    page.context.set_offline(True)
    page.clock.fast_forward("09:35")
    expect(page.locator("#time")).to_be_visible()
    page.close()  # Or it would go on trying to connect.
    visit.expect_errors("ERR_INTERNET_DISCONNECTED")


def test_full_screen_is_offered_only_where_the_browser_has_it(visit):
    page = Table.open(visit(), "/deal/1").page
    page.get_by_role("button", name="Full screen").click()
    expect(page.get_by_role("banner")).to_be_hidden()
    page.get_by_role("button", name="Exit full screen").click()
    expect(page.get_by_role("banner")).to_be_visible()

    page.add_init_script("delete Document.prototype.fullscreenEnabled")
    page.reload()
    Table(page).ready()
    expect(page.locator("[data-full-screen]:not([hidden])")).to_have_count(0)


def test_a_phone_on_its_side_has_the_difficulties_in_its_menu_and_a_way_out(visit):
    table = Table.open(visit(**PHONE | {"viewport": {"width": 640, "height": 360}}), "/deal/1")
    page = table.page

    page.get_by_role("button", name="More").tap()
    with table.new_game():
        page.locator("#menu").get_by_role("button", name="Easy").tap()
    assert table.game()["rules"]["difficulty"] == "easy"

    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("link", name="Home").tap()
    expect(page).to_have_url("/")
