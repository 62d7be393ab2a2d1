"""A hint says why, with a server or without one."""

import json
import random
import re
from typing import get_args

from playwright.sync_api import expect

from game.engine.reasons.gains import Reason, reason_for
from game.engine.reasons.losses import Loss
from game.engine.variants import RULE_SETS
from tests.browser.table import Table
from tests.engine.helpers import starting_points, wander

PROBE = """async ({ cases, reasons, losses }) => {
  const base = document.querySelector("script[src$='/page.js']").src;
  const load = (name) => import(new URL(name, base));
  const { reasonFor } = await load("offline/reasons.js");
  const { parseMove } = await load("engine/moves.js");
  const { lossInWords, reasonInWords } = await load("board/words.js");
  const figures = { card: "AS", other: "TH", column: 4, moves: 3, count: 0 };
  const said = (codes, words) => codes.map((code) => [code, words({ code, ...figures })]);
  return [
    JSON.parse(cases).map(([line, board, rules]) => reasonFor(line.map(parseMove), board, rules)),
    Object.fromEntries([...said(reasons, reasonInWords), ...said(losses, lossInWords)]),
  ];
}"""


def test_a_hint_says_why_and_the_browser_finds_the_same_reasons_as_the_server(visit):
    table = Table.open(visit(), "/deal/1")
    table.tool("hint").click()
    expect(table.note).to_have_text(
        re.compile(r"^Hint: [^.]+\. (Frees|Empties|Helps|Uncovers) [^.]+\.$")
    )

    rng, cases, expected = random.Random(1), [], []
    for rules in RULE_SETS.values():
        for board in 8 * starting_points(rules, rng):
            if line := [move for move, _ in wander(board, rules, rng, 9)]:
                cases.append((list(map(str, line)), board.to_json(), rules.to_json()))
                expected.append(reason_for(line, board, rules))
    reasons, losses = (get_args(kind.__annotations__["code"]) for kind in (Reason, Loss))
    found, words = table.page.evaluate(
        PROBE, {"cases": json.dumps(cases), "reasons": reasons, "losses": losses}
    )

    assert [reason or {"code": "keeps_win"} for reason in found] == expected
    assert {reason["code"] for reason in expected} == set(reasons)
    assert len(set(words.values())) == len(reasons + losses)
    assert words["frees"] == "Frees the ace of spades in three moves."
    assert words["fills_cell"] == "Fills your last empty cell with the ace of spades still buried."
