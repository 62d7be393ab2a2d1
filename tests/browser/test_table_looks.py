"""The table fits every screen, and can be used without seeing it."""

import pytest
from playwright.sync_api import expect

from game.engine.variants import MEDIUM, RULE_SETS
from tests.browser.positions import NEARLY_WON, arranged, table_with
from tests.browser.table import NEXT_FRAME, PHONE, Table
from tests.support.accessibility import violations

SCREENS = [(360, 640), (640, 360), (844, 390), (768, 1024), (1366, 650), (3840, 2160), (2160, 3840)]
LONGEST_RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"

# Whatever is off the screen, and every card whose rank and suit are covered or not side by side.
FAULTS = r"""() => {
  const faults = [];
  const within = (box, outer) =>
    box.left >= outer.left - 1 && box.right <= outer.right + 1 &&
    box.top >= outer.top - 1 && box.bottom <= outer.bottom + 1;
  // A face is an image, so a copy of it is laid over the card to be measured.
  const rankAndSuit = (card, { left, top, width }) => {
    const copy = document.body.appendChild(document.createElement("div"));
    copy.style.cssText = `position: fixed; left: ${left}px; top: ${top}px; width: ${width}px`;
    const face = decodeURIComponent(card.style.backgroundImage.slice(0, -2).split(",")[1]);
    copy.innerHTML = face.replace(/\sstyle=".*?"/g, "");
    const boxes = [0, 1].map((part) => copy.firstChild.children[part].getBoundingClientRect());
    copy.remove();
    return boxes;
  };
  const root = document.documentElement;
  if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) faults.push("scrolls");
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const stage = document.querySelector("#stage").getBoundingClientRect();
  // The rest of the controls are in the menu on a small screen.
  const parts = `#stage, .tool:is([data-command], [data-opens=menu]), .readings dd,
    .rail .dealer > *`;
  for (const part of document.querySelectorAll(parts)) {
    const box = part.getBoundingClientRect();
    if (!box.width || !within(box, screen)) faults.push(`${part.textContent} is off screen`);
  }
  const cards = [...document.querySelectorAll(".board .card")]
    .map((card) => ({ card, box: card.getBoundingClientRect() }));
  for (const { card, box } of cards) {
    const { card: name, pile } = card.dataset;
    if (!within(box, stage)) faults.push(`${name} is off the felt`);
    const [rank, suit] = rankAndSuit(card, box);
    if (rank.right > suit.left || rank.top > suit.bottom) faults.push(`${name} is stacked`);
    if (suit.height < 6.5) faults.push(`${name} is too small`);
    const covers = (other) => other.card.dataset.pile === pile && other.box.top > box.top &&
      other.box.top < Math.max(rank.bottom, suit.bottom) - 0.5;
    if (cards.some(covers)) faults.push(`${name} is covered`);
  }
  return faults;
}"""


@pytest.mark.parametrize("key", ["easy", "medium", "triple", "eight-off", "luckier-thirteen"])
def test_the_longest_column_fits_every_screen(visit, key):
    rules = RULE_SETS[key]
    dealt = -(-rules.pack_size // rules.columns)
    board = arranged(
        f"{LONGEST_RUN} {'/ *' * (rules.columns - 1)}", home=[0] * 4 * rules.decks, rules=rules
    )
    board["columns"][0][:0] = [board["columns"][1 + at % 7].pop() for at in range(dealt - 1)]
    faces = "classic" if key == "eight-off" else "large"
    table = table_with(visit(), board, rules, leftHanded=key == "easy", cardFaces=faces)
    assert len(table.piles()["t1"]) == dealt + 12

    for width, height in SCREENS:
        table.page.set_viewport_size({"width": width, "height": height})
        table.page.evaluate(NEXT_FRAME)
        # The solver's verdict may arrive just now, and take a line from the felt for one frame.
        if table.page.evaluate(FAULTS):
            table.page.evaluate(NEXT_FRAME)
            assert table.page.evaluate(FAULTS) == [], (width, height)


MIDDLE_PIXEL = """async (card) => {
  const face = Object.assign(new Image(), { src: card.style.backgroundImage.slice(5, -2) });
  await face.decode();
  const pen = new OffscreenCanvas(100, 140).getContext("2d");
  pen.drawImage(face, 0, 0, 100, 140);
  return [...pen.getImageData(50, 100, 1, 1).data].slice(0, 3);
}"""


def test_the_four_colour_deck_has_two_warm_suits_and_two_dark_ones(visit):
    table = Table.open(visit(), "/deal/1", fourColours=True)

    inks = {}
    for suit in MEDIUM.suits:
        inks[suit] = tuple(table.card(f"A{suit}").evaluate(MIDDLE_PIXEL))

    assert len(set(inks.values())) == 4
    assert all(red > 180 and red > 2 * max(rest) for red, *rest in (inks["D"], inks["H"]))
    assert max(*inks["C"], *inks["S"]) < 100


def test_a_screen_reader_hears_the_piles_and_moves_a_run(visit):
    table = table_with(visit(), arranged("KD 9S 8H / TD / -"))
    page, commentary = table.page, table.page.locator("#commentary")
    source = page.get_by_role("button", name="Column 1: 8 of hearts, on 9 of spades, king of dia")

    source.dispatch_event("click")
    expect(commentary).to_have_text("Holding the 9 of spades and 1 more.")
    page.get_by_role("button", name="Column 2: 10 of diamonds").dispatch_event("click")

    expect(commentary).to_have_text("9 of spades and 1 more to the 10 of diamonds in column 2.")
    expect(page.get_by_role("button", name="Column 2: 8 of hearts")).to_be_focused()
    expect(page.get_by_role("button", name="Column 3: empty")).to_be_attached()
    page.keyboard.press("s")
    expect(commentary).to_contain_text("1 move, 3 stars, 0 cards home, 4 free cells, 10 cards can")


def test_arrows_enter_and_space_are_enough_to_play(visit):
    table = table_with(visit(), arranged("KD 9S 8H 7S / AC 9H 8S / TC / -"))

    for keys in (
        "ArrowDown Enter ArrowDown ArrowRight ArrowRight ArrowRight Enter",
        "ArrowLeft ArrowLeft Space Space",
        "ArrowLeft Enter ArrowUp Enter",
    ):
        for key in keys.split():
            table.page.keyboard.press(key)

    assert table.game_at(seq=4)["actions"] == ["t1-t4x2", "t2-t3x2", "t2-f", "t1-c1"]
    expect(table.page.locator(".board [tabindex='0']")).to_have_count(1)


@pytest.mark.parametrize(("theme", "device"), [("light", {}), ("dark", PHONE), ("classic", {})])
def test_axe_finds_nothing(visit, theme, device):
    table = Table.open(visit(**device), "/play?mode=daily", theme=theme)
    page = table.page
    table.move("t1-c1")
    expect(page.locator("#standings li.me")).to_be_visible()
    assert violations(page) == []

    for name in ("settings", "menu", "chooser", "keys", "elsewhere"):
        page.locator(f"#{name}").evaluate("dialog => dialog.showModal()")
        assert violations(page) == [], name
        page.keyboard.press("Escape")
    table.tool("restart").click()
    assert violations(page) == []

    table = table_with(page, NEARLY_WON)
    table.tool("pause").click()
    expect(page.locator("#paused")).to_be_visible()
    assert violations(page) == []
    table.tool("pause").click()
    expect(page.locator("#paused")).to_be_hidden()
    table.play(["t1-c1", "t1-c2", "t2-c3"])
    page.locator("#finish").click()
    table.expect_win()
    assert violations(page) == []
