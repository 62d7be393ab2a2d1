"""The puzzles that every server starts with. Running this module makes them again."""

import json
from itertools import islice
from pathlib import Path

from game.engine.board import Board
from game.engine.cards import parse_card
from game.engine.moves import parse_move
from game.engine.variants import MEDIUM
from game.learning.puzzles.generator.making import Maker
from game.learning.puzzles.generator.problems import Goal, Problem

COUNT, SEED = 600, 2027
_FILE = Path(__file__).with_suffix(".json")


def read_starters() -> list[Problem]:
    return [
        Problem(
            MEDIUM,
            Board.from_json(board),
            Goal(goal),
            parse_card(card) if card else None,
            par,
            tuple(map(parse_move, moves.split())),
            tricky,
        )
        for goal, card, par, tricky, moves, board in json.loads(_FILE.read_bytes())
    ]


def _write_starters() -> None:
    rows = (
        [goal, card and str(card), par, tricky, " ".join(map(str, moves)), board.to_json()]
        for _, board, goal, card, par, moves, tricky in Maker(SEED).from_simulated_play(MEDIUM)
    )
    lines = (json.dumps(row, separators=(",", ":")) for row in islice(rows, COUNT))
    _FILE.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    _write_starters()
