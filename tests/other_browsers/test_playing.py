"""One whole game, with a hint and a lost connection, in the engines other than Chromium."""

import json

import pytest

from game.engine.moves import parse_move
from tests.browser.table import EXACT
from tests.other_browsers.drivers import firefox, webkit
from tests.other_browsers.relay import relay_to
from tests.support.client import Client
from tests.support.processes import eventually
from tests.support.winning import winning_steps

SHORT_DEAL = 892
DARK_PAGE = "rgb(17, 21, 29)"

# Goes by where cards are drawn, so a layout that differs in this browser loses the game.
_DRAG = """(source, size, target) => {
  const point = (pile, size) => {
    const boxes = (kind) => [...document.querySelectorAll(`.board .${kind}[data-pile="${pile}"]`)]
      .map((element) => element.getBoundingClientRect())
      .sort((a, b) => a.top - b.top);
    const { left, top, width } = boxes("card").at(-size) ?? boxes("slot")[0];
    return [Math.round(left + width / 2), Math.round(top + width / 8)];
  };
  return [point(source, size), point(target === "f" ? "f1" : target, 1)];
}"""

_COLLECT_ERRORS = """() => {
  window.errors = [];
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
}"""

_SHOWN_TEXT = """(selector) => {
  const element = document.querySelector(selector);
  return element?.getClientRects().length ? element.textContent : "";
}"""


def wait_for(browser, selector, text):
    eventually(lambda: text in browser.run(_SHOWN_TEXT, selector))


def count(browser, selector):
    return browser.run("(selector) => document.querySelectorAll(selector).length", selector)


def open_deal(browser, url):
    """Returns the game's address in the API."""
    browser.goto(f"{url}/robots.txt")
    settings = json.dumps({"version": 1, "value": EXACT | {"reducedMotion": True, "theme": "dark"}})
    browser.run("(text) => localStorage.setItem('freecell:settings', text)", settings)
    browser.goto(f"{url}/deal/{SHORT_DEAL}")
    browser.run(_COLLECT_ERRORS)
    eventually(lambda: count(browser, ".board .card[data-pile]") == 52)
    return browser.run("() => location.pathname")


def play(browser, steps):
    for step in steps:
        source, target, size = parse_move(step.split()[0])
        browser.drag(*browser.run(_DRAG, str(source), size, str(target)))


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_game_is_won_through_a_lost_connection(launch, server, tmp_path):
    with relay_to(server) as relay, launch(tmp_path) as browser:
        address, watcher = open_deal(browser, relay.url), Client(server.url)
        steps = winning_steps(watcher.get(address))
        page_colour = browser.run("() => getComputedStyle(document.body).backgroundColor")
        assert page_colour == DARK_PAGE

        play(browser, steps[:3])
        browser.press("h")
        eventually(lambda: count(browser, "[data-mark='hint-target']"))

        relay.cut()
        wait_for(browser, "#connection", "Reconnecting")
        play(browser, steps[3:6])
        wait_for(browser, "#moves", "6")
        assert watcher.get(address)["actions"] == [*steps[:3], "hint"]
        relay.mend()
        eventually(lambda: watcher.get(address)["actions"] == [*steps[:3], "hint", *steps[3:6]])
        eventually(lambda: not browser.run(_SHOWN_TEXT, "#connection"))

        play(browser, steps[6:])
        browser.press("a")

        wait_for(browser, "#outcome h2", "You won!")
        game = watcher.game_when(address.removeprefix("/games/"), "won")
        assert game["actions"][: len(steps)] == [*steps[:3], "hint", *steps[3:-1]]
        assert browser.run("() => errors") == []
