"""The browser's engine agrees with the server's, move for move, under every rule set."""

import json
import random
from pathlib import Path

import pytest

from game.engine.actions import Command, format_action, parse_action
from game.engine.autoplay import eager_moves, finishing_moves, safe_moves
from game.engine.board import Board
from game.engine.cards import KING, Card
from game.engine.deals import LAST_DEAL, deal_board
from game.engine.errors import EngineError
from game.engine.options import legal_moves
from game.engine.state import GameState
from game.engine.variants import RULE_SETS

PROBE = Path(__file__).with_name("engine_probe.js").read_text().strip().removesuffix(";")
EDGE_DEALS = [0, 1, 11982, 2**31 - 1, 2**31, 2**32 - 1, 2**32, LAST_DEAL, LAST_DEAL + 1]
GAMES, ACTIONS = 8, 60
COMMANDS = ["undo"] * 4 + ["redo"] * 4 + ["hint"] * 4 + ["restart", "pause", "resume"]
NONSENSE = ["t1", "t0-f", "t1-t2x0", "t1-c1 t2-c2", "f-t1", "constructor"]


@pytest.fixture(scope="module")
def page(browser, server):
    page = browser.new_page()
    page.goto(f"{server.url}/play?choose=1")
    yield page
    page.close()


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_engines_agree(page, rules):
    rng = random.Random(rules.key)
    deals = EDGE_DEALS + [rng.randint(1, LAST_DEAL) for _ in range(20)]
    played = [random_game(rules, number / GAMES, rng) for number in range(GAMES)]
    games = [{"start": start.to_json(), "actions": actions} for start, actions, _ in played]

    answer = json.loads(
        page.evaluate(PROBE, {"rules": rules.to_json(), "deals": deals, "games": games})
    )

    assert answer["deals"] == [attempt(lambda n=n: deal_board(n, rules).to_json()) for n in deals]
    for (start, actions, expected), found in zip(played, answer["games"], strict=True):
        for seq, (ours, theirs) in enumerate(zip(expected, found, strict=True), start=1):
            assert theirs == ours, f"{start.to_json()} after {actions[:seq]}"
    views = [view for _, _, expected in played for view in expected]
    assert len({view.get("code") for view in views}) > 10
    assert any(view.get("safe") for view in views)


def attempt(work):
    try:
        return work()
    except EngineError as error:
        return {"code": error.code, "message": error.message}


def random_game(rules, progress, rng):
    start = advanced(deal_board(rng.randint(1, LAST_DEAL), rules), rules, progress, rng)
    state, actions, views = GameState.begin(start, rules), [], []
    for seq in range(ACTIONS):
        is_ending = seq == ACTIONS - 2
        actions.append(rng.choice(["resign", "timeout"]) if is_ending else any_action(state, rng))
        try:
            state = state.after(parse_action(actions[-1]))
            views.append(view_of(state))
        except EngineError as error:
            views.append({"code": error.code, "message": error.message})
    return start, actions, views


def advanced(board, rules, progress, rng):
    """Lifts part of the pack onto the foundations, which random play would never get far with."""
    if not progress:
        return board
    base = rules.fixed_base or rng.randint(1, KING)
    foundations, gone = [], []
    for suit, pile in zip(rules.foundation_suits, board.foundations, strict=True):
        height = int(progress * KING * rules.laps) + rng.randint(0, 1)
        foundations.append(tuple(Card(rules.rank_at(at, base), suit) for at in range(height)))
        gone += foundations[-1][len(pile) :]

    def stays(card):
        if card in gone:
            gone.remove(card)
            return False
        return True

    columns = tuple(tuple(filter(stays, pile)) for pile in board.columns)
    cells = tuple(card if stays(card) else None for card in board.cells)
    return Board(columns, cells, tuple(foundations))


def any_action(state, rng):
    board, rules = state.board, state.rules
    legal, roll = list(legal_moves(board, rules)), rng.random()
    if state.paused and roll < 0.6:
        return Command.RESUME.value
    if roll < 0.5 and legal:
        onto_cards = [move for move in legal if "-t" in str(move)]
        return str(rng.choice(onto_cards if onto_cards and roll < 0.35 else legal))
    if roll < 0.55 and (sweep := rng.choice([safe_moves, eager_moves])(board, rules)):
        return format_action(tuple(sweep))
    if roll < 0.7:
        return rng.choice(COMMANDS)
    if roll < 0.73:
        return rng.choice(NONSENSE)
    columns = [f"t{number}" for number in range(1, rules.columns + 2)]
    piles = columns + [f"c{number}" for number in range(1, rules.cells + 2)]
    size = rng.choice(["", "", "", "x2", "x3", "x20"])
    return f"{rng.choice(piles)}-{rng.choice([*piles, *columns, 'f', 'f'])}{size}"


def view_of(state):
    board, rules = state.board, state.rules
    return {
        "board": board.to_json(),
        "counts": [state.moves, state.stars, state.paused, state.lost],
        "legal": format_action(tuple(legal_moves(board, rules))),
        "safe": format_action(tuple(safe_moves(board, rules))),
        "eager": format_action(tuple(eager_moves(board, rules))),
        "finishes": finishing_moves(board, rules) is not None,
    }
