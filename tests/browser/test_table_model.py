"""Random play through drops, reloads, a second tab and new deals.

Afterwards every position that a move showed is in the server's log, or the player was told why not.
"""

from random import Random

import pytest
from playwright.sync_api import expect

from game.engine.actions import parse_action
from game.engine.board import Board
from game.engine.state import GameState
from game.engine.variants import MEDIUM
from tests.browser.line import Network
from tests.browser.table import Table, stored
from tests.support.processes import eventually

EVENTS = {"move": 12, "cut": 3, "mend": 3, "reload": 2, "other_tab": 3, "deal": 1}
STEPS = 45

_LISTEN = """new MutationObserver((changes) => {
  for (const { addedNodes } of changes) {
    for (const { textContent } of addedNodes) if (/did not count/.test(textContent)) told();
  }
}).observe(document, { childList: true, subtree: true })"""


class Tab:
    def __init__(self, page, path):
        self.page, self.network = page, Network(page)
        self.table = Table.open(page, path)

    def mend(self):
        self.network.mend()
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def glance(self):
        """The game, and the cards in its cells and at its columns' ends."""
        piles = self.table.piles()
        ends = frozenset((pile, cards[-1]) for pile, cards in piles.items() if pile[0] != "f")
        return self.table.game_id, ends


def ends_of(board):
    cells = ((f"c{slot}", card) for slot, card in enumerate(board.cells, start=1) if card)
    columns = ((f"t{slot}", pile[-1]) for slot, pile in enumerate(board.columns, start=1) if pile)
    return frozenset((pile, str(card)) for pile, card in (*cells, *columns))


class Model:
    def __init__(self, page, seed):
        self.random, self.times_told = Random(seed), 0
        page.context.expose_function("told", self._told)
        page.context.add_init_script(_LISTEN)
        self.tabs = [Tab(page, "/play?mode=solo")]
        # What each move showed, and how often the player had been told of a loss by then.
        self.shown = []

    @property
    def tab(self):
        return self.tabs[0]

    def _told(self):
        self.times_told += 1

    def move(self):
        tab, before = self.tab, self.tab.glance()
        free = [cell for cell in ("c1", "c2", "c3", "c4") if cell not in dict(before[1])]
        if tab.page.locator("dialog[open]").count():
            return
        if free:
            tab.table.play_at_once([f"t{self.random.randint(1, 8)}-{free[0]}"])
        else:
            tab.page.keyboard.press("u")
        if (after := tab.glance()) != before:
            self.shown.append((after, self.times_told))

    def cut(self):
        self.tab.network.cut()

    def mend(self):
        self.tab.mend()

    def reload(self):
        self.tab.page.reload()
        self.tab.page.wait_for_selector(".board .card, #failure:not([hidden])", state="attached")
        if self.tab.page.locator("#failure").is_visible():
            self.tab.network.mend()
            self.reload()

    def other_tab(self):
        if len(self.tabs) == 1:
            self.tabs.append(Tab(self.tab.page.context.new_page(), self.tab.page.url))
        self.tabs.reverse()

    def deal(self):
        page, before = self.tab.page, self.tab.page.url
        self.mend()
        page.evaluate("document.querySelector('.tools [data-command=deal]').click()")
        agree = page.locator("#confirm[open] #confirm-yes")
        eventually(lambda: (agree.count() and agree.click()) or page.url != before)
        self.tab.table.ready()

    def logged(self):
        positions = set()
        for game_id in {game_id for (game_id, _), _ in self.shown}:
            game = self.tab.page.request.get(f"/api/v1/games/{game_id}").json()
            state = GameState.begin(Board.from_json(game["start"]), MEDIUM)
            for action in game["actions"]:
                state = state.after(parse_action(action))
                positions.add((game_id, ends_of(state.board)))
        return positions


@pytest.mark.parametrize(("seed", "tabs"), [(1, 1), (10, 2), (11, 2)])
def test_every_move_that_was_shown_is_logged_or_explained(visit, seed, tabs):
    model = Model(visit(), seed)
    events = EVENTS | {"other_tab": EVENTS["other_tab"] * (tabs - 1)}
    for event in model.random.choices(list(events), list(events.values()), k=STEPS):
        getattr(model, event)()
    for tab in model.tabs:
        tab.mend()
        expect(tab.page.locator("#connection")).to_be_empty()
    eventually(lambda: stored(model.tab.page, "outbox") == {})

    logged = model.logged()
    lost = [told_before for position, told_before in model.shown if position not in logged]
    assert len(model.shown) - len(lost) >= 8
    assert all(told_before < model.times_told for told_before in lost)
    # One tab has nobody to clash with.
    assert tabs > 1 or not model.times_told
    visit.expect_errors("ERR_FAILED", "409", "422")
