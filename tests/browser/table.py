"""Plays the table as a person would, through the mouse, a finger or the keyboard."""

import json
import re
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import expect

from game.engine.moves import parse_move
from tests.support.processes import eventually

# With these, a click puts a card exactly where a solution says, and nothing else moves.
EXACT = {"clicks": "select", "autoplay": "off"}

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

NEXT_FRAME = "new Promise((r) => requestAnimationFrame(() => setTimeout(r)))"

# Goes by where a card is headed, as the table itself does, so nothing waits for an animation.
_POINT = """([pile, size, across]) => {
  const board = document.querySelector(".board");
  const spot = (element) => new DOMMatrix(element.style.transform);
  const cards = [...board.querySelectorAll(`.card[data-pile="${pile}"]`)];
  const card = cards.sort((a, b) => spot(a).f - spot(b).f).at(-size);
  const { a: scale, e: x, f: y } = spot(card ?? board.querySelector(`.slot[data-pile="${pile}"]`));
  const width = parseFloat(board.style.getPropertyValue("--card-width")) * scale;
  const { left, top } = board.getBoundingClientRect();
  return [left + x + width * across, top + y + width * 0.14];
}"""

_PILES = """() => {
  const piles = {};
  const top = (card) => new DOMMatrix(card.style.transform).f;
  const cards = [...document.querySelectorAll(".board .card")];
  cards.sort((a, b) => top(a) - top(b) || a.style.zIndex - b.style.zIndex);
  for (const { dataset } of cards) (piles[dataset.pile] ??= []).push(dataset.card);
  return piles;
}"""

_HINTED = """() => {
  const cards = document.querySelectorAll("[data-mark='hint']");
  const target = document.querySelector("[data-mark='hint-target']").dataset.pile;
  return `${cards[0].dataset.pile}-${target.replace(/f\\d+/, "f")}x${cards.length}`;
}"""

# As `_type`, but within one frame. Drawing every move is most of what a game costs a test.
_TYPE_AT_ONCE = """(moves) => {
  const press = (name) => {
    const shiftKey = name.startsWith("Shift+");
    const key = name.replace("Shift+", "");
    const event = new KeyboardEvent("keydown", { key, code: key, shiftKey, bubbles: true });
    document.activeElement.dispatchEvent(event);
  };
  for (const [source, target, size] of moves) {
    press(source);
    const more = size && size - document.querySelectorAll("[data-mark=held]").length;
    for (let count = Math.abs(more); count; count--) press(more > 0 ? "ArrowUp" : "ArrowDown");
    press(target);
  }
}"""

_NUMBER_ROW = [*(f"Digit{digit}" for digit in "1234567890"), "Minus", "Equal", "Backspace"]


def preset(page, **settings):
    """Stores settings for the pages that follow, unless the visitor already has some."""
    stored = json.dumps(json.dumps({"version": 1, "value": settings}))
    page.context.add_init_script(
        f"if (location.host) localStorage['freecell:settings'] ??= {stored}"
    )


def post(page, route, **body):
    """Calls the API as the page's visitor."""
    page.request.get("/api/v1/me")
    [token] = [
        cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken"
    ]
    response = page.request.post(f"/api/v1{route}", data=body, headers={"X-CSRFToken": token})
    assert response.ok, response.text()
    return response.json()


def stored(page, name):
    """A value that the browser keeps for the player who is at it."""
    values = {
        key: json.loads(text)["value"] for key, text in page.evaluate("({...localStorage})").items()
    }
    return values.get(f"freecell:player:{values['freecell:player'] or 'nobody'}:{name}")


class Table:
    def __init__(self, page):
        self.page = page
        self.note = page.locator("#note")
        self.outcome = page.locator("#outcome")
        self.moves = page.locator("#moves")
        self._touch_screen = None

    @classmethod
    def open(cls, page, path, **settings):
        """Goes to a game's address. `settings` are laid over EXACT, with reduced motion."""
        preset(page, **{"reducedMotion": True} | EXACT | settings)
        page.goto(path)
        return cls(page).ready()

    def ready(self):
        """Waits until every card has been dealt."""
        self.page.wait_for_selector(".board .card", state="attached")
        expect(self.page.locator(".board .card:not([data-pile])")).to_have_count(0)
        return self

    @property
    def game_id(self):
        return re.search(r"/games/(\w+)", self.page.url)[1]

    def game(self):
        """The game as the server has it."""
        return self.page.request.get(f"/api/v1/games/{self.game_id}").json()

    def game_at(self, seq):
        """The game, once the server has logged this many actions."""
        return eventually(lambda: (game := self.game())["seq"] >= seq and game)

    @contextmanager
    def new_game(self):
        """Waits, on leaving, until another game has taken this one's place."""
        before = self.page.url
        yield
        expect(self.page).not_to_have_url(before)
        self.ready()

    def wait_until_installed(self):
        """For a page visited with `service_workers="allow"`."""
        eventually(lambda: self.page.evaluate("navigator.serviceWorker.controller !== null"))

    def piles(self):
        """The cards on show, by pile: `t1`, `c1`, `f1`. Empty piles are left out."""
        return self.page.evaluate(_PILES)

    def card(self, name):
        return self.page.locator(f".board .card[data-card='{name}']")

    def tool(self, command):
        return self.page.locator(f".tools [data-command='{command}']")

    def point(self, pile, size=1, across=0.3):
        """A point in the top strip of the card that is `size` from a pile's exposed end."""
        return self.page.evaluate(_POINT, ["f1" if pile == "f" else pile, size, across])

    def click(self, pile, size=1):
        self.page.mouse.click(*self.point(pile, size))

    def move(self, text, by="drag"):
        """`by` is drag, touch_drag or keyboard, or with the EXACT settings click or tap."""
        for gesture in self.gestures(text, by):
            gesture()

    def gestures(self, text, by):
        """What makes the move: one drag, or two clicks, each as a function to call."""
        source, target, size = parse_move(text)
        if by == "keyboard":
            return [partial(self._type, str(source), str(target), size)]
        start = self.point(str(source), size)
        # Clicks on one spot would be a double click.
        end = self.point(str(target), across=0.3 if "drag" in by else 0.7)
        if "drag" in by:
            return [partial(self.drag if by == "drag" else self._touch_drag, start, end)]
        press = self.page.mouse.click if by == "click" else self.page.touchscreen.tap
        return [partial(press, *start), partial(press, *end)]

    def play(self, steps, by="drag"):
        """Plays steps as `winning_steps` gives them. Auto-play must be off."""
        for step in steps:
            first, *finish = step.split()
            self.move(first, by)
            if finish and by == "keyboard":
                self.page.keyboard.press("a")
            elif finish:
                self.page.locator("#finish").click()

    def play_at_once(self, steps):
        """As `play` by keyboard, with key events made in the page."""
        moves = [parse_move(step.split()[0]) for step in steps]
        typed = [
            (
                _key_for(str(source)),
                _key_for(str(target)),
                size * (source.area == target.area == "t"),
            )
            for source, target, size in moves
        ]
        self.page.evaluate(_TYPE_AT_ONCE, typed)
        if " " in steps[-1]:
            self.page.keyboard.press("a")

    def follow_hint(self):
        """Asks for a hint, and drags the tinted cards to the marked place."""
        moves = int(self.moves.text_content())
        self.page.keyboard.press("h")
        self.page.wait_for_selector("[data-mark='hint-target']")
        self.move(self.page.evaluate(_HINTED))
        expect(self.moves).to_have_text(str(moves + 1))

    def expect_win(self):
        expect(self.outcome.get_by_role("heading")).to_have_text("You won!")
        expect(self.outcome).to_be_visible()

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end)
        mouse.up()

    def _touch_drag(self, start, end):
        self._touch_screen = self._touch_screen or self.page.context.new_cdp_session(self.page)
        for phase, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            touches = [{"x": x, "y": y} for x, y in points]
            self._touch_screen.send(
                "Input.dispatchTouchEvent", {"type": phase, "touchPoints": touches}
            )

    def _type(self, source, target, size):
        keyboard = self.page.keyboard
        keyboard.press(_key_for(source))
        if source.startswith("t") and target.startswith("t"):
            held = self.page.evaluate("document.querySelectorAll('[data-mark=held]').length")
            for _ in range(abs(size - held)):
                keyboard.press("ArrowUp" if size > held else "ArrowDown")
        keyboard.press(_key_for(target))


def _key_for(place):
    if place == "f":
        return "f"
    return ("Shift+" if place[0] == "c" else "") + _NUMBER_ROW[int(place[1:]) - 1]
